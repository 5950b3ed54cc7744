// Relies on a list being followed no further than its null link, and on links
// being read only after the loop has rewritten them.
#include "trial.h"

struct node {
  struct node *next;
  unsigned *value;
};

KERNEL unsigned sum_first(const struct node *p, int n) {
  unsigned sum = 0;
  for (int i = 0; i < n; i++, p = p->next)
    sum = sum * 3 + *p->value;
  return sum;
}

KERNEL unsigned thin_out(struct node *p) {
  unsigned sum = 0;
  for (; p; p = p->next) {
    sum = sum * 5 + ++*p->value;
    if (sum % 3 && p->next)
      p->next = p->next->next;
  }
  return sum;
}

int main(void) {
  static struct node pool[LONGEST];
  unsigned values[3] = {1, 2, 3}, hash = 0;
  EACH_TRIP_COUNT(n) {
    struct node *head = NULL;
    for (int i = 0; i < n; i++) {
      struct node *fresh = &pool[i * 37 % LONGEST];
      *fresh = (struct node){head, &values[i % 3]};
      head = fresh;
    }
    hash = hash * 31 + sum_first(head, n);
    hash = hash * 31 + thin_out(head);
  }
  printf("%u\n", hash);
}
