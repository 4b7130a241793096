/* A sensor proves to a server that a reading is close to the template that it enrolled, and the
 * server sees neither. It learns their squared distance, and nothing else.
 *
 * Anyone can change a ciphertext so that it decrypts to another value, or send an old one again. So
 * the sensor signs each, together with a challenge from the server. */
#include <limb64/limb64.h>
#include <stdio.h>
#include <string.h>

#if LIMB64_WITH_IPE && LIMB64_WITH_BLS_MIN_PK

/* |t - r|^2 is the inner product of (t, |t|^2, 1) and (-2r, 1, |r|^2), and neither is ever zero. */
enum { FEATURES = 6, N = FEATURES + 2, THRESHOLD_BITS = 8, THRESHOLD = (1 << THRESHOLD_BITS) - 1 };
enum { CHALLENGE_SIZE = 16, SIGNED_SIZE = CHALLENGE_SIZE + LIMB64_IPE_CIPHERTEXT_SIZE(N) };

typedef struct {
    limb64_ipe_context master;
    unsigned char memory[LIMB64_IPE_MEMORY_SIZE(N)];
    limb64_bls_context signer;
} sensor;

typedef struct {
    unsigned char template_key[LIMB64_IPE_KEY_SIZE(N)];
    unsigned char sensor_key[LIMB64_BLS_MIN_PK_PUBLIC_KEY_SIZE];
    unsigned char challenge[CHALLENGE_SIZE];
} server;

typedef struct {
    unsigned char ct[LIMB64_IPE_CIPHERTEXT_SIZE(N)];
    unsigned char signature[LIMB64_BLS_MIN_PK_SIGNATURE_SIZE];
} report;

static int read_random(void *file, unsigned char *out, size_t len)
{
    return fread(out, 1, len, file) == len ? 0 : -1;
}

static void to_be_signed(unsigned char *out, const unsigned char *challenge, const report *r)
{
    memcpy(out, challenge, CHALLENGE_SIZE);
    memcpy(out + CHALLENGE_SIZE, r->ct, sizeof r->ct);
}

/* On the sensor, over a channel that the server trusts. */
static int enrol(sensor *s, server *to, const int16_t *features, FILE *random)
{
    int64_t x[N] = {[FEATURES + 1] = 1};
    size_t len = 0;

    for (size_t i = 0; i < FEATURES; i++) {
        x[i] = features[i];
        x[FEATURES] += x[i] * x[i];
    }
    int error = limb64_ipe_setup(&s->master, N, s->memory, sizeof s->memory);
    if (!error)
        error = limb64_ipe_set_masking(&s->master, 1);
    if (!error)
        error = limb64_ipe_gen_master_key(&s->master, read_random, random);
    if (!error)
        error = limb64_ipe_gen_key(&s->master, x, N, to->template_key, sizeof to->template_key,
                                   &len, read_random, random);
    if (!error)
        error = limb64_bls_setup(&s->signer, LIMB64_BLS_MIN_PK_BASIC);
    if (!error)
        error = limb64_bls_gen_key(&s->signer, read_random, random);
    if (!error)
        error =
            limb64_bls_write_public_key(&s->signer, to->sensor_key, sizeof to->sensor_key, &len);
    return error;
}

/* On the sensor. */
static int measure(sensor *s, report *r, const int16_t *features, const unsigned char *challenge,
                   FILE *random)
{
    unsigned char message[SIGNED_SIZE];
    int64_t y[N] = {[FEATURES] = 1};
    size_t len = 0;

    for (size_t i = 0; i < FEATURES; i++) {
        y[i] = -2 * (int64_t)features[i];
        y[FEATURES + 1] += (int64_t)features[i] * features[i];
    }
    int error =
        limb64_ipe_encrypt(&s->master, y, N, r->ct, sizeof r->ct, &len, read_random, random);
    if (error)
        return error;
    to_be_signed(message, challenge, r);
    return limb64_bls_sign(&s->signer, message, sizeof message, r->signature, sizeof r->signature,
                           &len, read_random, random);
}

/* On the server. A distance above the threshold gives LIMB64_ERR_IPE_OUT_OF_RANGE. */
static int match(const server *s, const report *r, int64_t *distance)
{
    unsigned char message[SIGNED_SIZE], scratch[LIMB64_IPE_SCRATCH_SIZE(THRESHOLD_BITS)];
    limb64_bls_context verifier;

    to_be_signed(message, s->challenge, r);
    limb64_bls_init(&verifier);
    int error = limb64_bls_setup(&verifier, LIMB64_BLS_MIN_PK_BASIC);
    if (!error)
        error = limb64_bls_read_public_key(&verifier, s->sensor_key, sizeof s->sensor_key);
    if (!error)
        error = limb64_bls_verify(&verifier, message, sizeof message, r->signature,
                                  sizeof r->signature);
    limb64_bls_free(&verifier);
    if (error)
        return error;
    return limb64_ipe_decrypt(distance, s->template_key, sizeof s->template_key, r->ct,
                              sizeof r->ct, 0, THRESHOLD, scratch, sizeof scratch, NULL, NULL);
}

/* One exchange. Without `features`, the last report is sent again. */
static int attempt(const char *who, sensor *device, server *verifier, const int16_t *features,
                   FILE *random)
{
    static report r;
    int64_t distance = 0;

    int error =
        read_random(random, verifier->challenge, CHALLENGE_SIZE) ? LIMB64_ERR_RANDOM_FAILED : 0;
    if (!error && features)
        error = measure(device, &r, features, verifier->challenge, random);
    if (!error)
        error = match(verifier, &r, &distance);
    if (error)
        printf("%s is refused: %s\n", who, limb64_strerror(error));
    else
        printf("%s is accepted, at a squared distance of %lld\n", who, (long long)distance);
    return error;
}

int main(void)
{
    static const int16_t enrolled[FEATURES] = {120, -45, 300, 7, -210, 88};
    static const int16_t owner[FEATURES] = {118, -41, 303, 7, -215, 90};
    static const int16_t stranger[FEATURES] = {20, 60, 190, -33, -100, 140};
    static sensor device;
    server verifier;

    FILE *random = fopen("/dev/urandom", "rb");
    if (!random) {
        perror("/dev/urandom");
        return 1;
    }
    limb64_ipe_init(&device.master);
    limb64_bls_init(&device.signer);
    const int error = enrol(&device, &verifier, enrolled, random);
    if (error)
        fprintf(stderr, "limb64: %s\n", limb64_strerror(error));
    const int failed =
        error || attempt("The owner", &device, &verifier, owner, random) != 0 ||
        attempt("A replay", &device, &verifier, NULL, random) != LIMB64_ERR_VERIFY_FAILED ||
        attempt("A stranger", &device, &verifier, stranger, random) != LIMB64_ERR_IPE_OUT_OF_RANGE;
    limb64_ipe_free(&device.master);
    limb64_bls_free(&device.signer);
    fclose(random);
    return failed;
}

#else
int main(void)
{
    puts("This example needs LIMB64_WITH_IPE and LIMB64_WITH_BLS_MIN_PK.");
    return 77;
}
#endif
