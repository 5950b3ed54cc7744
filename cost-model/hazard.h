// Why the host cannot stand in for a device, in the words of remarks and
// reports.
#ifndef ADAPT_HAZARD_H
#define ADAPT_HAZARD_H

#ifdef __cplusplus
extern "C" {
#endif

enum adapt_hazard {
  ADAPT_DEVICE_CLAUSE,
  ADAPT_NO_HOST_VERSION,
  ADAPT_RESIDENT_DATA,
  ADAPT_STRUCTURED_MAP,
  ADAPT_DEVICE_POINTER,
  ADAPT_DEVICE_VARIABLE,
  ADAPT_UNRETURNED_WRITE,
  ADAPT_DEVICE_QUERY,
  ADAPT_DEVICE_CALL,
  ADAPT_DEVICE_WAIT,
  ADAPT_SEES_PARTITION,
  ADAPT_DEVICE_ROUNDING,
  ADAPT_OTHER_DEVICE_CODE,
  ADAPT_UNSEEN_DEVICE_CODE,
  ADAPT_HAZARDS
};

struct adapt_hazard_words {
  const char *name;   // of the remark
  const char *phrase; // to follow "it"
  const char *remedy;
};

extern const struct adapt_hazard_words adapt_hazards[ADAPT_HAZARDS];

#ifdef __cplusplus
}
#endif
#endif
