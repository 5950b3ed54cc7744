// Prepares a batch of photographs for the web with GraphicsMagick.
#include "sample.h"

#include <magick/api.h>

enum { WIDTH = 640, HEIGHT = 480, PHOTOGRAPHS = 12 };

// These stand for the file formats and the command-line tools, which the driver
// never reaches and which would make up most of the build.
void InitializeMagickModules(void) {}
void DestroyMagickModules(void) {}
void MagickDestroyCommandInfo(void) {}
MagickPassFail MagickInitializeCommandInfo(void) { return MagickPass; }
MagickPassFail OpenModule(const char *module, ExceptionInfo *exception) {
  (void)module;
  (void)exception;
  return MagickFail;
}
MagickPassFail OpenModules(ExceptionInfo *exception) {
  return OpenModule(NULL, exception);
}

static Image *replace(Image *old, Image *result) {
  require(result != NULL, "an image operation");
  DestroyImage(old);
  return result;
}

static uint64_t digest_image(uint64_t digest, const Image *image,
                             ExceptionInfo *error) {
  static unsigned char pixels[WIDTH * HEIGHT * 3];
  require(DispatchImage(image, 0, 0, image->columns, image->rows, "RGB",
                        CharPixel, pixels, error) == MagickPass,
          "DispatchImage");
  return sample_digest(digest, pixels, image->columns * image->rows * 3);
}

int main(void) {
  static unsigned char pixels[WIDTH * HEIGHT * 3];
  InitializeMagick(NULL);
  ExceptionInfo error;
  GetExceptionInfo(&error);
  uint64_t digest = 0;
  for (int photograph = 0; photograph < PHOTOGRAPHS; photograph++) {
    sample_picture(pixels, WIDTH, HEIGHT, 3, photograph);
    Image *image =
        ConstituteImage(WIDTH, HEIGHT, "RGB", CharPixel, pixels, &error);
    require(image != NULL, "ConstituteImage");
    image = replace(image, RotateImage(image, 90, &error));
    NormalizeImage(image);
    ModulateImage(image, "105,110");
    for (int size = 0; size < 4; size++) {
      image = replace(image, ResizeImage(image, image->columns * 3 / 5,
                                         image->rows * 3 / 5, LanczosFilter, 1,
                                         &error));
      image = replace(image, UnsharpMaskImage(image, 0, 1, 0.8, 0.02, &error));
      GammaImage(image, "1.05");
      digest = digest_image(digest, image, &error);
    }
    DestroyImage(image);
  }
  print_digest(digest);
  DestroyExceptionInfo(&error);
  DestroyMagick();
  return 0;
}
