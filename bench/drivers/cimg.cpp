// Finds edges at each level of an image pyramid, for several frames, with CImg.
#include "sample.h"

#include <CImg.h>

using cimg_library::CImg;

int main() {
  constexpr int Width = 512, Height = 384, Frames = 9;
  const CImg<float> Sobel(3, 3, 1, 1, -1., 0., 1., -2., 0., 2., -1., 0., 1.);
  const CImg<float> SobelDown = Sobel.get_transpose();
  CImg<unsigned char> Picture(Width, Height, 1, 3);
  uint64_t Digest = 0;
  for (int Frame = 0; Frame < Frames; ++Frame) {
    sample_picture(Picture.data(), Width, Height * 3, 1, Frame);
    CImg<float> Level(Picture);
    while (Level.width() >= 32) {
      Level.blur(1.2F);
      CImg<float> Edges = Level.get_correlate(Sobel).sqr();
      Edges += Level.get_correlate(SobelDown).sqr();
      Edges.sqrt().normalize(0, 255).threshold(40, true);
      Digest =
          sample_digest(Digest, Edges.data(), Edges.size() * sizeof(float));
      Level.resize(-50, -50, -100, -100, /*interpolation_type=*/3);
    }
  }
  print_digest(Digest);
}
