// Gets a scene of triangles out of Assimp, which trusts its input more than a command may.
#include "tools/loading.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <limits.h>
#include <math.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static const int crash_signals[] = {SIGABRT, SIGSEGV, SIGBUS, SIGFPE};
enum { CRASH_SIGNAL_COUNT = sizeof crash_signals / sizeof *crash_signals };

// Some damaged files crash Assimp. That is bad input like any other, and nothing has been written yet.
static Failure crash_report;

static void report_crash(int signal_number) {
    (void)signal_number;
    ssize_t written = write(STDERR_FILENO, crash_report.message, strlen(crash_report.message));
    (void)written;
    _exit(2);
}

static void catch_crashes(const char *path, struct sigaction *previous) {
    failure_set(&crash_report, "sortie: %s: the file is damaged, and Assimp could not get through it\n", path);
    struct sigaction action = {.sa_handler = report_crash};
    for (int index = 0; index < CRASH_SIGNAL_COUNT; index++)
        sigaction(crash_signals[index], &action, &previous[index]);
}

static void stop_catching_crashes(const struct sigaction *previous) {
    for (int index = 0; index < CRASH_SIGNAL_COUNT; index++)
        sigaction(crash_signals[index], &previous[index], NULL);
}

static bool check_mesh(const struct aiMesh *mesh, Failure *failure) {
    for (unsigned index = 0; index < mesh->mNumVertices; index++) {
        struct aiVector3D vertex = mesh->mVertices[index];
        if (!isfinite(vertex.x) || !isfinite(vertex.y) || !isfinite(vertex.z))
            return REFUSE(failure, "vertex %u is not finite: %g, %g, %g", index, vertex.x, vertex.y, vertex.z);
    }
    for (unsigned index = 0; index < mesh->mNumFaces; index++) {
        const struct aiFace *face = &mesh->mFaces[index];
        for (unsigned corner = 0; corner < face->mNumIndices; corner++) {
            if (face->mIndices[corner] >= mesh->mNumVertices)
                return REFUSE(failure, "face %u uses vertex %u of only %u", index, face->mIndices[corner],
                              mesh->mNumVertices);
        }
    }
    return true;
}

static bool check_scene(const struct aiScene *scene, Failure *failure) {
    if (!scene->mRootNode)
        return REFUSE(failure, "the file holds no scene");
    for (unsigned index = 0; index < scene->mNumMeshes; index++) {
        if (!check_mesh(scene->mMeshes[index], failure))
            return REFUSE_WITHIN(failure, "mesh %u \"%.60s\"", index, scene->mMeshes[index]->mName.data);
    }
    return true;
}

static const struct aiScene *require_scene(const struct aiScene *scene, Failure *failure) {
    if (!scene)
        failure_set(failure, "the file is damaged, cut short or of another kind (Assimp: %.300s)", aiGetErrorString());
    return scene;
}

static const struct aiScene *import_bytes(const FileBytes *bytes, const char *format, Failure *failure) {
    if (bytes->size > UINT_MAX) {
        failure_set(failure, "the file is over 4 GB, which is more than Assimp reads");
        return NULL;
    }
    return require_scene(aiImportFileFromMemory(bytes->data, (unsigned)bytes->size, 0, format), failure);
}

static const struct aiScene *import_by_extension(Loading *loading, FileBytes *bytes) {
    const char *path = loading->path;
    Failure *failure = loading->failure;
    if (file_has_extension(path, ".obj"))
        return prepare_obj(loading, bytes) ? import_bytes(bytes, "obj", failure) : NULL;
    if (file_has_extension(path, ".ply"))
        return prepare_ply(bytes, failure) ? import_bytes(bytes, "ply", failure) : NULL;
    if (file_has_extension(path, ".stl"))
        return prepare_stl(bytes, failure) ? import_bytes(bytes, "stl", failure) : NULL;
    // These may refer to files beside them.
    if (file_has_extension(path, ".gltf") || file_has_extension(path, ".glb") || file_has_extension(path, ".fbx"))
        return prepare_glb(bytes, failure) ? require_scene(aiImportFile(path, 0), failure) : NULL;
    failure_set(failure, "unknown kind of file: not a saved map, and a level's name ends in .obj, .gltf, .glb, .fbx, "
                         ".ply, .stl or .png");
    return NULL;
}

static const struct aiScene *import_triangles(Loading *loading, FileBytes *bytes) {
    const struct aiScene *scene = import_by_extension(loading, bytes);
    if (!scene)
        return NULL;
    if (!check_scene(scene, loading->failure)) {
        aiReleaseImport(scene);
        return NULL;
    }
    return require_scene(aiApplyPostProcessing(scene, aiProcess_Triangulate), loading->failure);
}

const struct aiScene *import_scene(Loading *loading, FileBytes *bytes) {
    struct sigaction previous[CRASH_SIGNAL_COUNT];
    catch_crashes(loading->path, previous);
    const struct aiScene *scene = import_triangles(loading, bytes);
    stop_catching_crashes(previous);
    return scene;
}
