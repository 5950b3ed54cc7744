#include "cost-model/hazard.h"

const struct adapt_hazard_words adapt_hazards[ADAPT_HAZARDS] = {
    [ADAPT_DEVICE_CLAUSE] =
        {"DeviceClause", "names its device",
         "drop the clause, and call omp_set_default_device"},
    [ADAPT_NO_HOST_VERSION] = {"NoHostVersion", "has no host version",
                               "compile it without -fopenmp-offload-mandatory"},
    [ADAPT_RESIDENT_DATA] =
        {"ResidentData", "uses data that has to be on the device already",
         "map the data on the region itself, with its length"},
    [ADAPT_STRUCTURED_MAP] =
        {"StructuredMap",
         "writes to a struct whose members it maps, maps what a lambda "
         "captures, has a mapper, or has more than 64 maps",
         "map plain arrays, through local pointers"},
    [ADAPT_DEVICE_POINTER] =
        {"DevicePointer",
         "uses a pointer that may be to device memory, or shows an address",
         "map each array through a local pointer, and do not store or compare "
         "its address"},
    [ADAPT_DEVICE_VARIABLE] =
        {"DeviceVariable",
         "uses a variable of which the device has its own copy",
         "map the variable in place of declaring it for the target, or make it "
         "const"},
    [ADAPT_UNRETURNED_WRITE] =
        {"UnreturnedWrite", "writes to data that is not copied back",
         "map it with tofrom or from, or make it private"},
    [ADAPT_DEVICE_QUERY] = {"DeviceQuery",
                            "asks where it runs, or about its teams or threads",
                            "divide the work with distribute and for"},
    [ADAPT_DEVICE_CALL] = {"DeviceCall",
                           "has a call, a task, a critical section or assembly "
                           "that may do something else on the host",
                           "define the callee in this file, without recursion, "
                           "or move it out of the region"},
    [ADAPT_DEVICE_WAIT] =
        {"MayWaitOnDevice", "reads what another thread may be changing",
         "combine results with a reduction or an atomic update"},
    [ADAPT_SEES_PARTITION] =
        {"SeesPartition",
         "has a result that may depend on how its work is divided",
         "reduce only integers, and keep all effects and private state inside "
         "the loop's body"},
    [ADAPT_DEVICE_ROUNDING] =
        {"MayRoundDifferently",
         "has arithmetic that the device may round differently",
         "compile it with -ffp-contract=off and without -ffast-math; for a "
         "GPU, avoid math functions and long double"},
    [ADAPT_OTHER_DEVICE_CODE] =
        {"DeviceCodeDiffers", "is other code on the device than on the host",
         "do without device macros, declare variant and metadirective in it"},
    [ADAPT_UNSEEN_DEVICE_CODE] =
        {"DeviceCodeUnseen", "has device code that the plugin has not seen",
         "compile host and device in one clang command"},
};
