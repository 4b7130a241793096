/* Ed25519 against the program `openssl`, or the one that LIMB64_OPENSSL names. */
#define _POSIX_C_SOURCE 200809L
#define _DARWIN_C_SOURCE
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <limb64/limb64.h>

#include "tests/support/test.h"

extern char **environ;

/* In PKCS#8 and in a SubjectPublicKeyInfo, a key is the last 32 bytes of the DER. */
enum { SIZE = 32, SECRET_AT = 16, PUBLIC_AT = 12, SIGNATURE_SIZE = 64 };

static char folder[] = "/tmp/limb64-ed25519-XXXXXX";

static int enter_folder(void **state)
{
    (void)state;
    return !mkdtemp(folder) || chdir(folder) != 0;
}

static int remove_folder(void **state)
{
    static const char *const files[] = {"key", "public", "message", "signature"};

    (void)state;
    for (size_t i = 0; i < COUNT_OF(files); i++)
        unlink(files[i]);
    return rmdir(folder);
}

static bool succeeds(char **arguments)
{
    posix_spawn_file_actions_t quiet;
    pid_t child = 0;
    int status = -1;

    arguments[0] = getenv("LIMB64_OPENSSL");
    if (!arguments[0])
        arguments[0] = "openssl";
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    if (posix_spawnp(&child, arguments[0], &quiet, NULL, arguments, environ) == 0)
        waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&quiet);
    return status == 0;
}

#define OPENSSL(...) succeeds((char *[]){NULL, __VA_ARGS__, NULL})
#define PKEYUTL(...)                                                                               \
    OPENSSL("pkeyutl", "-rawin", "-in", "message", "-inkey", "key", "-keyform", "DER", __VA_ARGS__)

static void get(unsigned char *out, size_t len, const char *name)
{
    FILE *file = fopen(name, "rb");
    assert_non_null(file);
    assert_true(fread(out, 1, len, file) == len && fgetc(file) == EOF && fclose(file) == 0);
}

static void put(const char *name, const unsigned char *in, size_t len)
{
    FILE *file = fopen(name, "wb");
    assert_non_null(file);
    assert_true(fwrite(in, 1, len, file) == len && fclose(file) == 0);
}

/* OpenSSL gives the DER around a secret key, and the test a seed that it can repeat. */
static void check(uint64_t seed, size_t msg_len)
{
    unsigned char key[SECRET_AT + SIZE], public_key[PUBLIC_AT + SIZE], msg[1000];
    unsigned char ours[SIGNATURE_SIZE], theirs[SIGNATURE_SIZE];
    limb64_eddsa_context ctx;
    size_t len = 0;

    get(key, sizeof key, "key");
    test_rng(&seed, key + SECRET_AT, SIZE);
    put("key", key, sizeof key);
    test_rng(&seed, msg, msg_len);
    put("message", msg, msg_len);
    assert_true(OPENSSL("pkey", "-inform", "DER", "-in", "key", "-pubout", "-outform", "DER",
                        "-out", "public"));
    assert_true(PKEYUTL("-sign", "-out", "signature"));
    get(public_key, sizeof public_key, "public");
    get(theirs, sizeof theirs, "signature");

    limb64_eddsa_init(&ctx);
    assert_int_equal(limb64_eddsa_setup(&ctx, LIMB64_EDDSA_ED25519), 0);
    assert_int_equal(limb64_eddsa_read_secret_key(&ctx, key + SECRET_AT, SIZE, NULL, NULL), 0);
    assert_int_equal(limb64_eddsa_write_public_key(&ctx, ours, sizeof ours, &len), 0);
    assert_memory_equal(ours, public_key + PUBLIC_AT, SIZE);
    assert_int_equal(limb64_eddsa_sign(&ctx, msg, msg_len, ours, sizeof ours, &len, NULL, NULL), 0);
    assert_memory_equal(ours, theirs, sizeof ours);

    assert_int_equal(limb64_eddsa_read_public_key(&ctx, public_key + PUBLIC_AT, SIZE), 0);
    for (int altered = 0; altered < 2; altered++, ours[SIZE] ^= 1) {
        put("signature", ours, len);
        assert_int_equal(PKEYUTL("-verify", "-sigfile", "signature"), !altered);
        assert_int_equal(limb64_eddsa_verify(&ctx, msg, msg_len, ours, len),
                         altered ? LIMB64_ERR_VERIFY_FAILED : 0);
    }
}

/* `-rawin` came with OpenSSL 3, and so did `info`. */
static void keys_and_signatures_agree(void **state)
{
    (void)state;
    if (!LIMB64_WITH_EDDSA_SIGN || !OPENSSL("info", "-configdir"))
        skip();
    assert_true(OPENSSL("genpkey", "-algorithm", "ed25519", "-outform", "DER", "-out", "key"));
    for (size_t i = 0; i < (test_is_full() ? 20 : 3); i++)
        check(i + 1, 1 + i * 213 % 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(keys_and_signatures_agree)};
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
