// A picture as SVG, for a game's map screen: a group for each floor, holding paths for its ground, each area and its
// outline. There is no background, level or caption, and every path has a class by which to restyle it.
#include "tools/canvas.h"

#include "tools/text.h"
#include "tools/xml.h"

#include <sortie/label.h>
#include <stdlib.h>

enum { PARTS_OF_A_PIXEL = 100 };
static const char outline_colour[] = "#14222f";

typedef struct Spot {
    double x, z;
} Spot;

typedef struct Edge {
    Spot from, to;
    bool taken;
} Edge;

typedef LIST(Edge) Edges;

typedef struct Selection {
    double low, high;
    uint32_t areas; // that a patch must have
    bool walls;     // only the edges with no ground beyond, as lines that need not close
} Selection;

static int compare_spots(Spot one, Spot other) {
    return one.x != other.x ? (one.x > other.x) - (one.x < other.x) : (one.z > other.z) - (one.z < other.z);
}

static int compare_edges(const void *one, const void *other) {
    const Edge *first = one, *second = other;
    int order = compare_spots(first->from, second->from);
    return order ? order : compare_spots(first->to, second->to);
}

static int compare_patches(const void *one, const void *other) {
    uint64_t first = ((const Patch *)one)->polygon.id, second = ((const Patch *)other)->polygon.id;
    return (first > second) - (first < second);
}

static Spot spot_of(const Canvas *canvas, sortie_vec3 position) {
    sortie_vec3 point = canvas_project(canvas, position);
    return (Spot){round(point.x * PARTS_OF_A_PIXEL) / PARTS_OF_A_PIXEL + 0.0,
                  round(point.z * PARTS_OF_A_PIXEL) / PARTS_OF_A_PIXEL + 0.0};
}

static bool is_selected(const Canvas *canvas, const Patch *patch, Selection selection) {
    if (!patch || (patch->areas & selection.areas) != selection.areas)
        return false;
    sortie_bounds bounds = patch_bounds(patch);
    sortie_vec3 least = canvas_project(canvas, bounds.min), most = canvas_project(canvas, bounds.max);
    double height = patch_middle(patch).y;
    return height >= selection.low && height < selection.high && most.x >= 0 && most.z >= 0 &&
           least.x <= canvas->frame.width && least.z <= canvas->frame.height;
}

// The plan is in the order of its polygons.
static Edges find_rim(const Canvas *canvas, const Plan *plan, Selection selection) {
    Edges edges = {0};
    for (const Patch *patch = plan->items; patch && patch < plan->items + plan->count; patch++) {
        size_t count = is_selected(canvas, patch, selection) ? patch->corners.count : 0;
        for (size_t index = 0; index < count; index++) {
            const Patch *beyond = patch->neighbours ? bsearch(&(Patch){.polygon = patch->neighbours[index]},
                                                              plan->items, plan->count, sizeof *patch, compare_patches)
                                                    : NULL;
            if (selection.walls ? !beyond : !is_selected(canvas, beyond, selection))
                LIST_APPEND(edges, (Edge){spot_of(canvas, patch->corners.items[index]),
                                          spot_of(canvas, patch->corners.items[(index + 1) % count]), false});
        }
    }
    if (edges.count > 0)
        qsort(edges.items, edges.count, sizeof *edges.items, compare_edges);
    return edges;
}

// Corners on the two sides of a seam may differ in their last bits, so the nearest start within a hair counts.
static Edge *find_next(const Edges *edges, Spot end) {
    static const double hair = 1.5 / PARTS_OF_A_PIXEL;
    size_t first = 0;
    for (size_t last = edges->count; first < last;) {
        size_t middle = (first + last) / 2;
        if (edges->items[middle].from.x < end.x - hair)
            first = middle + 1;
        else
            last = middle;
    }
    Edge *nearest = NULL;
    double least = 2 * hair;
    for (Edge *edge = edges->items + first; edge < edges->items + edges->count && edge->from.x <= end.x + hair;
         edge++) {
        double gap = hypot(edge->from.x - end.x, edge->from.z - end.z);
        if (!edge->taken && gap < least) {
            nearest = edge;
            least = gap;
        }
    }
    return nearest;
}

static void set_colour(Xml *xml, const char *attribute, Colour colour) {
    xml_set(xml, attribute, "#%02x%02x%02x", (unsigned)lround(255 * colour.red), (unsigned)lround(255 * colour.green),
            (unsigned)lround(255 * colour.blue));
}

// Leaves the element open, unless nothing is selected.
static bool begin_region(Xml *xml, const Canvas *canvas, const Plan *plan, Selection selection, const char *class) {
    Edges edges = find_rim(canvas, plan, selection);
    TextStream data;
    text_stream_open(&data);
    for (Edge *first = edges.items; first && first < edges.items + edges.count; first++) {
        if (first->taken)
            continue;
        fprintf(data.stream, "M%.10g %.10g", first->from.x, first->from.z);
        for (Edge *edge = first; edge; edge = find_next(&edges, edge->to)) {
            if (compare_spots(edge->to, first->from) == 0)
                fputc('Z', data.stream);
            else
                fprintf(data.stream, "L%.10g %.10g", edge->to.x, edge->to.z);
            edge->taken = true;
        }
    }
    char *text = text_stream_close(&data);
    if (edges.count > 0) {
        xml_begin(xml, "path");
        xml_set(xml, "class", "%s", class);
        xml_set(xml, "d", "%s", text);
    }
    free(text);
    free(edges.items);
    return edges.count > 0;
}

static void write_areas(Xml *xml, const Canvas *canvas, const Plan *plan, Selection floor) {
    for (uint32_t area = 0; area < SORTIE_AREA_COUNT; area++) {
        if (!begin_region(xml, canvas, plan, (Selection){floor.low, floor.high, UINT32_C(1) << area, false}, "area"))
            continue;
        const sortie_label *label = sortie_label_get(sortie_map_get_geometry(canvas->map), SORTIE_LABEL_AREA, area);
        if (label)
            xml_set(xml, "data-name", "%s", label->name);
        set_colour(xml, "fill", canvas->area_colours[area]);
        xml_set(xml, "fill-opacity", "0.7");
        xml_end(xml);
    }
}

// The fill has a hairline of its own colour, so that no crack shows where a slope passes from floor to floor.
static void write_floor(Xml *xml, const Canvas *canvas, const Plan *plan, Selection floor) {
    if (!canvas->settings->outline && begin_region(xml, canvas, plan, floor, "ground")) {
        set_colour(xml, "fill", colour_of_height(1));
        set_colour(xml, "stroke", colour_of_height(1));
        xml_end(xml);
        write_areas(xml, canvas, plan, floor);
    }
    floor.walls = true;
    if (begin_region(xml, canvas, plan, floor, "outline")) {
        xml_set(xml, "stroke", "%s", outline_colour);
        xml_end(xml);
    }
}

static void write_floors(Xml *xml, const Canvas *canvas) {
    Plan plan = plan_of_map(canvas->map);
    FloorCuts cuts = plan_find_floors(canvas->map);
    if (plan.count > 0)
        qsort(plan.items, plan.count, sizeof *plan.items, compare_patches);
    for (size_t index = 0; index <= cuts.count; index++) {
        Selection floor = {fmax(canvas->floor, index > 0 ? cuts.items[index - 1] : -INFINITY),
                           fmin(canvas->ceiling, index < cuts.count ? cuts.items[index] : INFINITY), 0, false};
        if (floor.low >= floor.high)
            continue;
        xml_begin(xml, "g");
        xml_set(xml, "id", "floor-%zu", index + 1);
        write_floor(xml, canvas, &plan, floor);
        xml_end(xml);
    }
    free(cuts.items);
    plan_release(&plan);
}

static void write_stains(Xml *xml, const Canvas *canvas) {
    for (size_t index = 0; index < canvas->settings->stain_count; index++) {
        const Stain *stain = &canvas->settings->stains[index];
        if (!begin_region(xml, canvas, &stain->ground, (Selection){-INFINITY, INFINITY, 0, false}, "stain"))
            continue;
        xml_set(xml, "data-name", "%s", stain->name);
        set_colour(xml, "fill", stain->colour);
        xml_end(xml);
    }
}

static void write_track(Xml *xml, const Canvas *canvas, const Track *track, Colour colour) {
    TextStream data;
    text_stream_open(&data);
    for (size_t index = 0; index < track->points.count; index++) {
        Spot spot = spot_of(canvas, track->points.items[index]);
        fprintf(data.stream, "%s%.10g,%.10g", index ? " " : "", spot.x, spot.z);
    }
    char *text = text_stream_close(&data);
    xml_begin(xml, "polyline");
    xml_set(xml, "class", "track");
    xml_set(xml, "data-name", "%s", track->name);
    xml_set(xml, "points", "%s", text);
    set_colour(xml, "stroke", colour);
    xml_end(xml);
    free(text);
}

static void write_markers(Xml *xml, const Canvas *canvas, const MarkerSet *set) {
    for (size_t index = 0; index < set->markers.count; index++) {
        sortie_vec3 position = set->markers.items[index].position;
        if (position.y < canvas->floor || position.y > canvas->ceiling)
            continue;
        Spot spot = spot_of(canvas, position);
        xml_begin(xml, "circle");
        xml_set(xml, "class", "marker");
        xml_set(xml, "data-name", "%s", set->name);
        xml_set(xml, "cx", "%.10g", spot.x);
        xml_set(xml, "cy", "%.10g", spot.z);
        xml_set(xml, "r", "%g", 3 * set->size);
        set_colour(xml, "fill", set->colour);
        xml_end(xml);
    }
}

static void write_pin(Xml *xml, const Canvas *canvas, const Pin *pin) {
    Spot spot = spot_of(canvas, pin->position);
    xml_begin(xml, "circle");
    xml_set(xml, "class", "pin");
    xml_set(xml, "data-name", "%s", pin->label);
    xml_set(xml, "cx", "%.10g", spot.x);
    xml_set(xml, "cy", "%.10g", spot.z);
    xml_set(xml, "r", "%d", PIN_RADIUS);
    set_colour(xml, "stroke", pin->colour);
    xml_end(xml);
}

bool canvas_write_svg(Canvas *canvas, const char *path, Failure *failure) {
    const PictureFrame *frame = &canvas->frame;
    const Tracks *tracks = canvas->settings->tracks;
    Xml xml;
    if (!xml_open(&xml, path, failure))
        return false;
    canvas_choose_area_colours(canvas);
    xml_begin(&xml, "svg");
    xml_set(&xml, "xmlns", "http://www.w3.org/2000/svg");
    xml_set(&xml, "width", "%d", frame->width);
    xml_set(&xml, "height", "%d", frame->height);
    xml_set(&xml, "viewBox", "0 0 %d %d", frame->width, frame->height);
    xml_set(&xml, "data-left", "%.15g", frame->left);
    xml_set(&xml, "data-top", "%.15g", frame->top);
    xml_set(&xml, "data-pixels-per-metre", "%.15g", frame->pixels_per_metre);
    xml_set(&xml, "fill", "none");
    xml_set(&xml, "stroke-linejoin", "round");
    xml_begin(&xml, "title");
    xml_add_text(&xml, canvas->settings->title ? canvas->settings->title : "");
    xml_end(&xml);
    write_floors(&xml, canvas);
    write_stains(&xml, canvas);
    for (size_t index = 0; index < canvas->settings->marker_set_count; index++)
        write_markers(&xml, canvas, &canvas->settings->marker_sets[index]);
    for (size_t index = 0; tracks && index < tracks->count; index++)
        write_track(&xml, canvas, &tracks->items[index], colour_of_track(&tracks->items[index], index));
    for (size_t index = 0; index < canvas->settings->pin_count; index++)
        write_pin(&xml, canvas, &canvas->settings->pins[index]);
    return xml_commit(&xml, failure);
}
