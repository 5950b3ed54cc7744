#ifndef ADAPT_TOOLS_CALIBRATE_LAUNCH_H
#define ADAPT_TOOLS_CALIBRATE_LAUNCH_H

int adapt_calibrate(int argc, char **argv);

#endif
