// Reduces pictures, from an icon to a screenshot, to palettes as pngquant does.
#include "sample.h"

#include <libimagequant.h>

enum { LARGEST_EDGE = 512 };

static uint64_t quantise(uint64_t digest, liq_attr *options, int edge) {
  static unsigned char pixels[LARGEST_EDGE * LARGEST_EDGE * 4];
  static unsigned char indices[LARGEST_EDGE * LARGEST_EDGE];
  size_t size = (size_t)edge * edge;
  sample_picture(pixels, edge, edge, 4, edge);
  liq_image *image = liq_image_create_rgba(options, pixels, edge, edge, 0);
  liq_result *result = NULL;
  require(liq_image_quantize(image, options, &result) == LIQ_OK,
          "liq_image_quantize");
  liq_set_dithering_level(result, 1);
  require(liq_write_remapped_image(result, image, indices, size) == LIQ_OK,
          "liq_write_remapped_image");
  const liq_palette *palette = liq_get_palette(result);
  digest = sample_digest(digest, palette->entries,
                         palette->count * sizeof(liq_color));
  liq_result_destroy(result);
  liq_image_destroy(image);
  return sample_digest(digest, indices, size);
}

int main(void) {
  liq_attr *options = liq_attr_create();
  uint64_t digest = 0;
  for (int edge = 32; edge <= LARGEST_EDGE; edge *= 2)
    digest = quantise(digest, options, edge);
  print_digest(digest);
  liq_attr_destroy(options);
  return 0;
}
