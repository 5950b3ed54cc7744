// The examples offload whatever a device's worker draws. For comparison, a
// build with -DDEVICE_THRESHOLD=N keeps pieces smaller than N on the host.
#ifndef HYBRID_THRESHOLD_H
#define HYBRID_THRESHOLD_H

#ifdef DEVICE_THRESHOLD
extern long device_threshold;
#define IF_LARGE(size) if (target : (long)(size) >= device_threshold)
#else
#define IF_LARGE(size)
#endif

#endif
