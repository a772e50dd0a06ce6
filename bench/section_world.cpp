// Runs the command itself, as a build farm would, so that each step's time and memory are those of a whole process.
#include "bench.h"
#include "ours.h"

#include <fcntl.h>
#include <png.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cmath>
#include <filesystem>
#include <fstream>

namespace {

namespace files = std::filesystem;

constexpr int block_metres = 500, boulders_a_block = 1000, shard_count = 16;
constexpr double centimetres = 100, kilobytes_a_megabyte = 1024;

// It repeats from block to block, so that one heightmap serves them all.
double ground_height(double x, double z) {
    double across = 2 * M_PI * x / block_metres, down = 2 * M_PI * z / block_metres;
    return 10 + 6 * std::sin(3 * across) * std::cos(4 * down) + 1.2 * std::sin(15 * across + std::sin(11 * down));
}

void write_ground(const files::path &path) {
    std::vector<png_uint_16> heights;
    for (int z = 0; z <= block_metres; z++)
        for (int x = 0; x <= block_metres; x++)
            heights.push_back(static_cast<png_uint_16>(centimetres * ground_height(x, z)));
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = image.height = block_metres + 1;
    image.format = PNG_FORMAT_LINEAR_Y;
    if (!png_image_write_to_file(&image, path.c_str(), 0, heights.data(), 0, nullptr))
        throw std::runtime_error(image.message);
}

// Steep pyramids, sunk into the ground.
void write_boulders(const files::path &path, int count) {
    std::ofstream obj(path);
    Dice dice;
    for (int boulder = 0; boulder < count; boulder++) {
        double x = dice.between(3, block_metres - 3), z = dice.between(3, block_metres - 3);
        double radius = dice.between(0.5, 2.5), y = ground_height(x, z);
        for (auto [east, south] : {std::pair{-1, -1}, {-1, 1}, {1, 1}, {1, -1}})
            obj << format("v %.2f %.2f %.2f\n", x + east * radius, y - 1, z + south * radius);
        obj << format("v %.2f %.2f %.2f\n", x, y + 2 * radius, z) << "f -5 -4 -1\nf -4 -3 -1\nf -3 -2 -1\nf -2 -5 -1\n";
    }
}

void write_manifest(const files::path &path, int metres) {
    std::ofstream manifest(path);
    manifest << "files:\n";
    for (int z = 0; z < metres; z += block_metres)
        for (int x = 0; x < metres; x += block_metres)
            for (const char *file : {"ground.png", x + z == 0 ? "edited.obj" : "boulders.obj"})
                manifest << format("- {file: %s, at: [%d, 0, %d], bounds: {min: [%d, 0, %d], max: [%d, 30, %d]}}\n",
                                   file, x, z, x, z, x + block_metres, z + block_metres);
}

struct Cost {
    double seconds = 0, megabytes = 0;
};

Cost run_command(std::vector<std::string> words) {
    words.insert(words.begin(), SORTIE_COMMAND);
    std::vector<char *> arguments(words.size() + 1);
    for (size_t index = 0; index < words.size(); index++)
        arguments[index] = words[index].data();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    auto start = std::chrono::steady_clock::now();
    pid_t child = 0;
    int status = posix_spawn(&child, SORTIE_COMMAND, &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    rusage usage{};
    if (status != 0 || wait4(child, &status, 0, &usage) != child || status != 0)
        throw std::runtime_error("sortie " + words[1] + " failed");
    return {std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
            static_cast<double>(usage.ru_maxrss) / kilobytes_a_megabyte};
}

bool are_equal(const files::path &first, const files::path &second) {
    std::ifstream one(first, std::ios::binary), other(second, std::ios::binary);
    using Bytes = std::istreambuf_iterator<char>;
    return std::equal(Bytes(one), Bytes(), Bytes(other), Bytes());
}

struct Scratch {
    files::path folder = files::temp_directory_path() / format("sortie-world-%d", getpid());
    Scratch() {
        files::create_directory(folder);
    }
    ~Scratch() {
        std::error_code ignored;
        files::remove_all(folder, ignored);
    }
    std::string operator()(const std::string &name) const {
        return folder / name;
    }
};

void run(Bench &bench) {
    Scratch path;
    write_ground(path("ground.png"));
    write_boulders(path("boulders.obj"), boulders_a_block);
    write_boulders(path("edited.obj"), boulders_a_block);
    write_manifest(path("world.yaml"), bench.world_metres);
    Table table({format("%d m square", bench.world_metres), "seconds", "peak MB"}, 24);
    auto show = [&](const std::string &step, Cost cost) {
        table.row({step, format("%.1f", cost.seconds), format("%.0f", cost.megabytes)});
    };
    std::vector<std::string> bake = {"bake", path("world.yaml"), "-o", path("whole.map"), "--cache", path("cache")};
    show("one bake", run_command(bake));
    std::vector<std::string> merge = {"merge", "-o", path("merged.map")};
    Cost worst;
    for (int number = 1; number <= shard_count; number++) {
        merge.push_back(path(format("%d.shard", number)));
        Cost cost = run_command(
            {"bake", path("world.yaml"), "--shard", format("%d/%d", number, shard_count), "-o", merge.back()});
        worst = {std::max(worst.seconds, cost.seconds), std::max(worst.megabytes, cost.megabytes)};
    }
    show(format("worst of %d shards", shard_count), worst);
    show("merge", run_command(merge));
    bench.targets.at_most("merged maps that differ from one bake", !are_equal(path("whole.map"), path("merged.map")), 0,
                          "");
    write_boulders(path("edited.obj"), boulders_a_block + 1);
    show("again, one more boulder", run_command(bake));
}

const Section section(900, "world", "shards and a cache on a world of 4 x 4 km; only when named", run, true);

} // namespace
