/* Stands in for the tests of a curve that the build leaves out. */
#include "tests/support/test.h"

static void the_curve_is_left_out(void **state)
{
    (void)state;
    skip();
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_curve_is_left_out)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
