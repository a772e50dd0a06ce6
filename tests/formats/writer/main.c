// Writes the samples to the working directory, for `make record-formats`.
#include "formats/samples.h"

int main(void) {
    samples_write();
    return 0;
}
