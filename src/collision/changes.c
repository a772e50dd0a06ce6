#include "collision/changes.h"

enum { UNITS_PER_METRE = 16, MOST_UNITS = 1 << 30 };

static int32_t round_down(double metres) {
    return floor_to_int(CLAMP(metres * UNITS_PER_METRE, -MOST_UNITS, MOST_UNITS));
}

static ChangedRegion region_union(ChangedRegion a, ChangedRegion b) {
    return (ChangedRegion){MIN(a.west, b.west), MIN(a.north, b.north), MAX(a.east, b.east), MAX(a.south, b.south)};
}

static void note_region(ChangeLog *log, ChangedRegion region) {
    ChangedRegion *place = &log->recent[log->revision % CHANGE_LOG_SIZE];
    if (log->revision >= CHANGE_LOG_SIZE)
        log->forgotten = log->revision == CHANGE_LOG_SIZE ? *place : region_union(log->forgotten, *place);
    *place = region;
    log->revision++;
}

void srt_changes_note(ChangeLog *log, sortie_bounds bounds) {
    note_region(log, (ChangedRegion){round_down(bounds.min.x), round_down(bounds.min.z), -round_down(-bounds.max.x),
                                     -round_down(-bounds.max.z)});
}

static ChangedRegion region_at(const ChangeLog *log, uint32_t age) {
    return age < CHANGE_LOG_SIZE ? log->recent[(log->revision - 1 - age) % CHANGE_LOG_SIZE] : log->forgotten;
}

sortie_bounds srt_changes_region(const ChangeLog *log, uint32_t age) {
    ChangedRegion region = region_at(log, age);
    double unit = 1.0 / UNITS_PER_METRE;
    return (sortie_bounds){{region.west * unit, -INFINITY, region.north * unit},
                           {region.east * unit, INFINITY, region.south * unit}};
}

void srt_changes_write(const ChangeLog *log, uint64_t seen, Writer *writer) {
    uint32_t count = changes_count_since(log, seen);
    srt_write_u32(writer, count);
    while (count-- > 0) {
        ChangedRegion region = region_at(log, count);
        const int32_t sides[] = {region.west, region.north, region.east, region.south};
        for (int side = 0; side < 4; side++)
            srt_write_u32(writer, (uint32_t)sides[side]);
    }
}

void srt_changes_read(ChangeLog *log, Reader *reader) {
    for (uint32_t count = srt_read_count(reader, sizeof(ChangedRegion)); count > 0; count--) {
        int32_t sides[4];
        for (int side = 0; side < 4; side++)
            sides[side] = (int32_t)srt_read_u32(reader);
        reader->failed |= sides[0] > sides[2] || sides[1] > sides[3];
        note_region(log, (ChangedRegion){sides[0], sides[1], sides[2], sides[3]});
    }
}
