// Streams surround sound from 44.1 to 48 kHz through libsoxr, block by block.
#include "sample.h"

#include <soxr.h>

enum { CHANNELS = 6, LARGEST_BLOCK = 16384, FRAMES = 44100 * 110 };

int main(int argc, char **argv) {
  static float input[LARGEST_BLOCK * CHANNELS];
  static float output[2 * LARGEST_BLOCK * CHANNELS];
  size_t block = argc == 2 ? strtoul(argv[1], NULL, 10) : 0;
  require(block > 0 && block <= LARGEST_BLOCK, "reading the block size");

  uint64_t seed = 1;
  for (int i = 0; i < LARGEST_BLOCK * CHANNELS; i++)
    input[i] = (float)(sample_noise(&seed) - 0.5);

  // Zero leaves the number of threads to OpenMP.
  soxr_runtime_spec_t threads = soxr_runtime_spec(0);
  soxr_t resampler =
      soxr_create(44100, 48000, CHANNELS, NULL, NULL, NULL, &threads);
  require(resampler != NULL, "soxr_create");
  uint64_t digest = 0;
  for (size_t frame = 0; frame < FRAMES; frame += block) {
    const float *next = input + frame % (LARGEST_BLOCK - block + 1) * CHANNELS;
    size_t written = 0;
    require(soxr_process(resampler, next, block, NULL, output, 2 * block,
                         &written) == NULL,
            "soxr_process");
    digest = sample_digest(digest, output, written * CHANNELS * sizeof(float));
  }
  print_digest(digest);
  soxr_delete(resampler);
  return 0;
}
