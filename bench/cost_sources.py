"""The programs that cost.py compiles."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

AXPY = "#pragma omp parallel for\nfor (int i = 0; i < n; i++) a[i] += {k} * b[i];\n"
SUM = "#pragma omp parallel for reduction(+ : s)\nfor (int i = 0; i < n; i++) s += {k} * a[i];\n"
CALLS = "#pragma omp parallel for schedule(dynamic)\nfor (int i = 0; i < n; i++) b[i] = g(a[i] + {k});\n"
PHASE = "#pragma omp for reduction(+ : s)\nfor (int i = 0; i < n; i++) s += a[i] += {k} * b[i];\n"


def function(name: str, body: str) -> str:
    return (
        f"double g(double);\ndouble {name}(double *a, double *b, int n) {{\n"
        f"double s = 0;\n{body}return s;\n}}\n"
    )


TINY = {
    "nothing.c": function("f", ""),
    "region.c": function("f", AXPY.format(k=2)),
    "region.cpp": function("f", SUM.format(k=2)),
    "region.f90": """subroutine f(a, b, n)
  real(8) :: a(n), b(n)
  !$omp parallel do
  do i = 1, n
    a(i) = a(i) + 2 * b(i)
  end do
end
""",
}

START = f"""{function("small", AXPY.format(k=2))}{function("fixed", CALLS.format(k=2))}
static double same(double x) {{ return x; }}
double (*volatile unseen)(double) = same;
double g(double x) {{ return unseen(x); }}
double a[16], b[16];
int place[16];
__attribute__((noinline)) double loop(double *a, int *place, int n) {{
  double s = 0;
  for (int i = 0; i < n; i++) s += a[place[i]];
  return s;
}}
int main(int count, char **words) {{
  char way = *words[1];
  return way == 'l' ? loop(a, place, 8 * count) : way == 's' ? small(a, b, 8 * count)
       : way == 'f' ? fixed(a, b, 8 * count) : 0;
}}
"""


def region(k: int) -> str:
    return (AXPY, SUM, CALLS)[k % 3].format(k=k + 2)


def long_loop(statement: str) -> Callable[[int], str]:
    def write(size: int) -> str:
        body = "".join(statement.format(at=f"i * {size} + {k}") for k in range(size))
        head = "void f{}(float *restrict a, float *restrict b, int *restrict c, long n) {{\n"
        loop = f"for (long i = 0; i < n; i++) {{\nfloat s = a[i];\n{body}a[i + 3] = s;\n}}\n}}\n"
        return "".join(head.format(copy) + loop for copy in range(50))

    return write


@dataclass(frozen=True)
class Shape:
    name: str
    size: int
    write: Callable[[int], str]
    flags: Sequence[str] = ()


IN_ORDER = ["--target=aarch64-linux-gnu", "-mcpu=cortex-a55", "-fno-openmp"]
SHAPES = [
    Shape("regions", 1000, lambda n: "".join(function(f"f{k}", region(k)) for k in range(n))),
    Shape("in one function", 100, lambda n: function("f", "".join(map(region, range(n))))),
    Shape(
        "loops in a region",
        30,
        lambda n: function(
            "f", "#pragma omp parallel\n{\n" + "".join(PHASE.format(k=k) for k in range(n)) + "}\n"
        ),
    ),
    Shape("gathers a loop", 4, long_loop("s = s * b[c[{at}]] + 1;\n")),
    Shape("steps, in-order", 4, long_loop("b[{at}] = s = s * b[{at}] + c[{at}];\n"), IN_ORDER),
]
