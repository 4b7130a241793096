#include <limb64/limb64.h>

int limb64_self_test(void)
{
    return limb64_kem_self_test();
}
