"""Recipes for the programs that come from Debian's packages, unmodified."""

from collections.abc import Iterable
from pathlib import Path

from alignment import evolve_alignment
from debian_source import fetch, run_step
from workload import Recipe

DRIVERS = Path(__file__).resolve().parent / "drivers"

# The files that the driver needs in order to link.
MAGICK_CORE = """
    analyze annotate attribute blob channel color color_lookup colormap colorspace composite
    confirm_access constitute decorate delegate describe effect enhance enum_strings error
    gem gradient image list locale log magic magick magick_endian map memory monitor
    omp_data_view operator paint pixel_cache pixel_iterator profile quantize random registry
    render resize resource semaphore shear signature statistics tempfile timer transform tsd
    type unix_port utility version
"""


def c_files(folder: Path, stems: str) -> list[Path]:
    return [folder / f"{stem}.c" for stem in stems.split()]


def library_flags(folders: Iterable[Path]) -> list[str]:
    """Warnings are off, since the code is not ours to change."""
    return ["-w", *(f"-I{folder}" for folder in folders)]


def cholmod(folder: Path) -> Recipe:
    tree = fetch("suitesparse", folder)
    patterns = [
        "CHOLMOD/Core/cholmod_*.c",
        "CHOLMOD/Cholesky/cholmod_*.c",
        "CHOLMOD/Supernodal/cholmod_*.c",
        "AMD/Source/amd_*.c",
        "COLAMD/Source/colamd.c",
        "SuiteSparse_config/SuiteSparse_config.c",
    ]
    headers = ["CHOLMOD/Include", "AMD/Include", "COLAMD/Include", "SuiteSparse_config"]
    # Named by path, since -lblas may stand for a threaded BLAS.
    reference_blas = [
        str(archive)
        for name in ("lapack", "blas")
        for archive in Path("/usr/lib").glob(f"*/{name}/lib{name}.a")
    ]
    return Recipe(
        [DRIVERS / "cholmod.c", *(c for pattern in patterns for c in sorted(tree.glob(pattern)))],
        flags=["-DNPARTITION", "-DNCAMD", *library_flags(tree / name for name in headers)],
        libraries=[*reference_blas, "-lgfortran"],
    )


def eigen(driver: str) -> Recipe:
    return Recipe([DRIVERS / driver], flags=["-DNDEBUG", "-isystem/usr/include/eigen3"])


def cimg(_: Path) -> Recipe:
    return Recipe(
        [DRIVERS / "cimg.cpp"], flags=["-Dcimg_display=0"], openmp_flags=["-Dcimg_use_openmp=1"]
    )


def imagequant(folder: Path) -> Recipe:
    tree = fetch("libimagequant", folder)
    library = c_files(tree, "blur kmeans libimagequant mediancut mempool nearest pam")
    return Recipe([DRIVERS / "imagequant.c", *library], flags=["-DNDEBUG", *library_flags([tree])])


def soxr(folder: Path) -> Recipe:
    tree = fetch("libsoxr", folder)
    configured = folder / "configured"
    if not (configured / "soxr-config.h").exists():
        # The default quality does not use this engine, which needs flags of its own.
        options = ["-DWITH_CR64S=OFF"]
        # It asks for a version of CMake whose policies are gone.
        options += ["-DCMAKE_POLICY_VERSION_MINIMUM=3.5"]
        run_step(["cmake", *options, str(tree)], configured)
    library = c_files(
        tree / "src",
        "soxr data-io dbesi0 filter fft4g32 fft4g64 cr cr32 cr32s cr64 pffft32s util32s vr32",
    )
    return Recipe(
        [DRIVERS / "soxr.c", *library],
        flags=["-DNDEBUG", "-DSOXR_LIB", *library_flags([tree / "src", configured])],
    )


def fasttree(folder: Path) -> Recipe:
    tree = fetch("fasttree", folder)
    (folder / "alignment.fasta").write_text(evolve_alignment(species=64, sites=500))
    return Recipe([tree / "fasttree.c"], flags=["-w", "-DUSE_DOUBLE"], openmp_flags=["-DOPENMP"])


def graphicsmagick(folder: Path) -> Recipe:
    tree = fetch("graphicsmagick", folder)
    configured = folder / "configured"
    if not (configured / "magick/magick_config.h").exists():
        delegates = "bzlib gs heif jbig jp2 jpeg jxl lcms2 lzma magick-plus-plus perl png"
        delegates += " tiff trio ttf webp wmf x xml zlib zstd"
        # One configuration serves all variants: the sources test _OPENMP themselves.
        options = [f"--without-{name}" for name in delegates.split()]
        run_step([str(tree / "configure"), "--disable-dependency-tracking", *options], configured)
    return Recipe(
        [DRIVERS / "graphicsmagick.c", *c_files(tree / "magick", MAGICK_CORE)],
        flags=["-DHAVE_CONFIG_H", *library_flags([configured, configured / "magick", tree])],
    )
