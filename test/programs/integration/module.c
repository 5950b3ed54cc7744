// With kernel.c, a Python extension module named KERNEL, whose run(n) calls that.
#include <Python.h>

#define JOIN(a, b) a##b
#define INITIALISER(name) JOIN(PyInit_, name)

unsigned KERNEL(int n);

static PyObject *run(PyObject *module, PyObject *n) {
  return PyLong_FromUnsignedLong(KERNEL((int)PyLong_AsLong(n)));
}

static PyMethodDef methods[] = {{"run", run, METH_O}, {0}};
static PyModuleDef module = {PyModuleDef_HEAD_INIT, "kernel", .m_methods = methods};

PyMODINIT_FUNC INITIALISER(KERNEL)(void) { return PyModule_Create(&module); }
