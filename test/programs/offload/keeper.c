// Built without the plugin.
void keep(int *data, int n) {
#pragma omp target enter data map(to : data[0 : n])
}

void drop(int *data, int n) {
#pragma omp target exit data map(delete : data[0 : n])
}
