#line 1 "a \"quoted\"\\ \t\033 %s caf\303\251 \377.cpp"
unsigned long long operator""_größe(unsigned long long n) {
  unsigned long long sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (unsigned long long i = 0; i < n; i++)
    sum += i;
  return sum;
}

int main() { return 4_größe != 6; }
