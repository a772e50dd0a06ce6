#include "peer_recast.h"

#include <DetourCommon.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>

namespace {

constexpr int extra_border_cells = 3;
constexpr int least_region_cells = 64, merged_region_cells = 400;
constexpr float edge_error_cells = 1.3F, longest_edge_metres = 12, detail_spacing_cells = 6;
constexpr int reference_bits = 22; // shared between tiles and their polygons
constexpr int first_bog_area = 1;  // zero is unwalkable
constexpr int search_nodes = 65535;
constexpr float snap_extents[3] = {1, 2, 1};

// The bounds are those of the whole level.
rcConfig configure(const BenchLevel &level, int tile_cells) {
    const sortie_body &body = level.settings.body;
    rcConfig config{};
    config.cs = level.settings.cell;
    config.ch = level.settings.cell_height;
    config.walkableSlopeAngle = body.slope;
    config.walkableHeight = static_cast<int>(std::ceil(body.height / config.ch));
    config.walkableClimb = static_cast<int>(std::floor(body.climb / config.ch));
    config.walkableRadius = static_cast<int>(std::ceil(body.radius / config.cs));
    config.maxEdgeLen = static_cast<int>(longest_edge_metres / config.cs);
    config.borderSize = config.walkableRadius + extra_border_cells;
    config.tileSize = tile_cells;
    config.width = config.height = tile_cells + 2 * config.borderSize;
    rcCalcBounds(level.vertices.data(), static_cast<int>(level.vertex_count()), config.bmin, config.bmax);
    return config;
}

struct RecastBaker {
    RecastBaker(const BenchLevel &source, int tile_cells) : level(source), config(configure(source, tile_cells)) {
        rcCalcGridSize(config.bmin, config.bmax, config.cs, &columns, &rows);
        columns = (columns + tile_cells - 1) / tile_cells;
        rows = (rows + tile_cells - 1) / tile_cells;
    }

    Owned<dtNavMesh> run() {
        Owned<dtNavMesh> mesh = make_empty_mesh();
        std::vector<Bin> bins = bin_triangles();
        for (int tile = 0; tile < columns * rows; tile++)
            if (!bins[tile].areas.empty())
                bake_tile(bins[tile], tile % columns, tile / columns, *mesh);
        return mesh;
    }

    struct Bin {
        std::vector<int> indices;
        std::vector<unsigned char> areas;
    };

    Owned<dtNavMesh> make_empty_mesh(int layers = 1) const {
        dtNavMeshParams parameters{};
        rcVcopy(parameters.orig, config.bmin);
        parameters.tileWidth = parameters.tileHeight = tile_metres;
        parameters.maxTiles = static_cast<int>(dtNextPow2(columns * rows * layers));
        parameters.maxPolys = 1 << (reference_bits - dtIlog2(parameters.maxTiles));
        Owned<dtNavMesh> mesh(dtAllocNavMesh(), dtFreeNavMesh);
        expect(dtStatusSucceed(mesh->init(&parameters)), "dtNavMesh::init");
        return mesh;
    }

    // The first and last tile along `axis` whose border the triangle reaches.
    std::pair<int, int> tiles_reached(const int *corners, int axis, int tile_count) const {
        auto at = [&](int corner) { return level.vertices[3 * corners[corner] + axis] - config.bmin[axis]; };
        auto [least, most] = std::minmax({at(0), at(1), at(2)});
        return {std::max(0, static_cast<int>((least - border_metres) / tile_metres)),
                std::min(tile_count - 1, static_cast<int>((most + border_metres) / tile_metres))};
    }

    std::vector<Bin> bin_triangles() {
        const int *indices = reinterpret_cast<const int *>(level.indices.data());
        std::vector<unsigned char> areas(level.triangle_count());
        rcMarkWalkableTriangles(&context, config.walkableSlopeAngle, level.vertices.data(), vertex_count, indices,
                                static_cast<int>(areas.size()), areas.data());
        std::vector<Bin> bins(columns * rows);
        for (size_t triangle = 0; triangle < areas.size(); triangle++) {
            const int *corners = indices + 3 * triangle;
            auto across = tiles_reached(corners, 0, columns), down = tiles_reached(corners, 2, rows);
            for (int row = down.first; row <= down.second; row++)
                for (int column = across.first; column <= across.second; column++) {
                    Bin &bin = bins[row * columns + column];
                    bin.indices.insert(bin.indices.end(), corners, corners + 3);
                    bin.areas.push_back(areas[triangle]);
                }
        }
        return bins;
    }

    Owned<rcHeightfield> rasterise(const Bin &bin, int column, int row) {
        auto edge = [&](int axis, int tile) { return config.bmin[axis] + static_cast<float>(tile) * tile_metres; };
        float least[3] = {edge(0, column) - border_metres, config.bmin[1], edge(2, row) - border_metres};
        float most[3] = {edge(0, column + 1) + border_metres, config.bmax[1], edge(2, row + 1) + border_metres};
        Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
        expect(rcCreateHeightfield(&context, *field, config.width, config.height, least, most, config.cs, config.ch) &&
                   rcRasterizeTriangles(&context, level.vertices.data(), vertex_count, bin.indices.data(),
                                        bin.areas.data(), static_cast<int>(bin.areas.size()), *field,
                                        config.walkableClimb),
               "rasterising");
        rcFilterLowHangingWalkableObstacles(&context, config.walkableClimb, *field);
        rcFilterLedgeSpans(&context, config.walkableHeight, config.walkableClimb, *field);
        rcFilterWalkableLowHeightSpans(&context, config.walkableHeight, *field);
        return field;
    }

    Owned<rcCompactHeightfield> find_regions(rcHeightfield &field) {
        Owned<rcCompactHeightfield> compact(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        expect(rcBuildCompactHeightfield(&context, config.walkableHeight, config.walkableClimb, field, *compact) &&
                   rcErodeWalkableArea(&context, config.walkableRadius, *compact),
               "eroding");
        for (const Bog &bog : level.bogs)
            rcMarkCylinderArea(&context, to_floats(raised(bog.centre, -Bog::half_height)).data(), bog.radius,
                               2 * Bog::half_height, first_bog_area + bog.area, *compact);
        expect(rcBuildDistanceField(&context, *compact) &&
                   rcBuildRegions(&context, *compact, config.borderSize, least_region_cells, merged_region_cells),
               "finding regions");
        return compact;
    }

    void bake_tile(const Bin &bin, int column, int row, dtNavMesh &mesh) {
        Owned<rcCompactHeightfield> compact = find_regions(*rasterise(bin, column, row));
        Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
        expect(rcBuildContours(&context, *compact, edge_error_cells, config.maxEdgeLen, *contours), "contours");
        if (contours->nconts == 0)
            return;
        Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
        Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
        expect(rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons) &&
                   rcBuildPolyMeshDetail(&context, *polygons, *compact, detail_spacing_cells * config.cs, config.ch,
                                         *detail),
               "making polygons");
        if (polygons->npolys == 0)
            return;
        std::fill_n(polygons->flags, polygons->npolys, 1);
        dtNavMeshCreateParams tile = describe_tile(*polygons, *detail);
        tile.tileX = column;
        tile.tileY = row;
        unsigned char *data = nullptr;
        int size = 0;
        expect(dtCreateNavMeshData(&tile, &data, &size) &&
                   dtStatusSucceed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)),
               "adding a tile");
    }

    dtNavMeshCreateParams describe_tile(const rcPolyMesh &polygons, const rcPolyMeshDetail &detail) const {
        dtNavMeshCreateParams tile{};
        tile.verts = polygons.verts;
        tile.vertCount = polygons.nverts;
        tile.polys = polygons.polys;
        tile.polyFlags = polygons.flags;
        tile.polyAreas = polygons.areas;
        tile.polyCount = polygons.npolys;
        tile.nvp = polygons.nvp;
        tile.detailMeshes = detail.meshes;
        tile.detailVerts = detail.verts;
        tile.detailVertsCount = detail.nverts;
        tile.detailTris = detail.tris;
        tile.detailTriCount = detail.ntris;
        rcVcopy(tile.bmin, polygons.bmin);
        rcVcopy(tile.bmax, polygons.bmax);
        tile.walkableHeight = level.settings.body.height;
        tile.walkableRadius = level.settings.body.radius;
        tile.walkableClimb = level.settings.body.climb;
        tile.cs = config.cs;
        tile.ch = config.ch;
        tile.buildBvTree = true;
        return tile;
    }

    const BenchLevel &level;
    rcConfig config;
    rcContext context{false};
    int vertex_count = static_cast<int>(level.vertex_count());
    float tile_metres = static_cast<float>(config.tileSize) * config.cs;
    float border_metres = static_cast<float>(config.borderSize) * config.cs;
    int columns = 0, rows = 0;
};

template <typename Measure> size_t sum_over_tiles(const dtNavMesh &mesh, Measure measure) {
    size_t sum = 0;
    for (int index = 0; index < mesh.getMaxTiles(); index++)
        if (const dtMeshTile &tile = *mesh.getTile(index); tile.header)
            sum += measure(tile);
    return sum;
}

} // namespace

void expect(bool success, const char *step) {
    if (!success)
        throw std::runtime_error(std::string("the peer failed in ") + step);
}

struct RecastTiles::State {
    State(const BenchLevel &level, int tile_cells) : baker(level, tile_cells), bins(baker.bin_triangles()) {
    }

    RecastBaker baker;
    std::vector<RecastBaker::Bin> bins;
};

RecastTiles::RecastTiles(const BenchLevel &level, int tile_cells) : state(std::make_unique<State>(level, tile_cells)) {
    config = state->baker.config;
    config.maxSimplificationError = edge_error_cells;
    columns = state->baker.columns;
    rows = state->baker.rows;
}

RecastTiles::~RecastTiles() = default;

Owned<dtNavMesh> RecastTiles::make_empty_mesh(int layers) const {
    return state->baker.make_empty_mesh(layers);
}

Owned<rcCompactHeightfield> RecastTiles::find_ground(int column, int row) {
    const RecastBaker::Bin &bin = state->bins[row * columns + column];
    if (bin.areas.empty())
        return {nullptr, rcFreeCompactHeightfield};
    return state->baker.find_regions(*state->baker.rasterise(bin, column, row));
}

void RecastTiles::rebuild(sortie_vec3 point, dtNavMesh &mesh) {
    int column = 0, row = 0;
    mesh.calcTileLoc(to_floats(point).data(), &column, &row);
    mesh.removeTile(mesh.getTileRefAt(column, row, 0), nullptr, nullptr);
    state->baker.bake_tile(state->bins.at(row * columns + column), column, row, mesh);
}

Owned<dtNavMesh> recast_bake(const BenchLevel &level) {
    return RecastBaker(level, recast_tile_cells).run();
}

DetourNavigator::DetourNavigator(const BenchLevel &level)
    : mesh(recast_bake(level)), query(dtAllocNavMeshQuery(), dtFreeNavMeshQuery), corridor(search_nodes),
      corners(3 * search_nodes) {
    expect(dtStatusSucceed(query->init(mesh.get(), search_nodes)), "dtNavMeshQuery::init");
    for (const Bog &bog : level.bogs)
        filter.setAreaCost(first_bog_area + bog.area, Bog::prices[bog.area]);
}

bool DetourNavigator::find_path(const Pair &pair, Polyline &line) {
    line.clear();
    dtPolyRef start = 0, goal = 0;
    float from[3], to[3];
    query->findNearestPoly(to_floats(pair.from).data(), snap_extents, &filter, &start, from);
    query->findNearestPoly(to_floats(pair.to).data(), snap_extents, &filter, &goal, to);
    int polygon_count = 0, corner_count = 0;
    if (start && goal)
        query->findPath(start, goal, from, to, &filter, corridor.data(), &polygon_count, search_nodes);
    if (polygon_count == 0 || corridor[polygon_count - 1] != goal)
        return false;
    query->findStraightPath(from, to, corridor.data(), polygon_count, corners.data(), nullptr, nullptr, &corner_count,
                            search_nodes);
    for (int corner = 0; corner < corner_count; corner++)
        line.push_back({corners[3 * corner], corners[3 * corner + 1], corners[3 * corner + 2]});
    return true;
}

size_t DetourNavigator::count_polygons() const {
    return sum_over_tiles(*mesh, [](const dtMeshTile &tile) { return tile.header->polyCount; });
}

size_t DetourNavigator::count_bytes() const {
    return sum_over_tiles(*mesh, [](const dtMeshTile &tile) { return tile.dataSize; });
}
