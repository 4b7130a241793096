/* A device proves who it is with qDSA, inside a TLS 1.3 connection to a server with a certificate.
 * It signs the connection's channel binding (RFC 9266), so the proof is useless on any other.
 * Needs Mbed TLS 3.6.4 or later.
 *
 * Usage: device_login CERTIFICATE KEY      (the server's, self-signed for the name "localhost") */
#include <stdio.h>

#include <limb64/limb64.h>
#include <mbedtls/ctr_drbg.h>
#include <mbedtls/entropy.h>
#include <psa/crypto.h>

#include "connection.h"

enum { BINDING_SIZE = 32, PROOF_SIZE = LIMB64_QDSA_KL2519_SIGNATURE_SIZE };

/* Keeps a proof from serving as any other signature of this key. */
static const unsigned char purpose[] = "example device login";

static mbedtls_ctr_drbg_context drbg;
static mbedtls_x509_crt certificate;
static mbedtls_pk_context server_key;

/* Both ends of one connection get the same bytes, and no other connection does. */
static int get_binding(endpoint *end, unsigned char *binding)
{
    static const char label[] = "EXPORTER-Channel-Binding";
    return mbedtls_ssl_export_keying_material(&end->ssl, binding, BINDING_SIZE, label,
                                              sizeof label - 1, NULL, 0, 0);
}

static int prove(endpoint *device, const limb64_qdsa_context *key, unsigned char *proof)
{
    unsigned char binding[BINDING_SIZE];
    size_t len = 0;
    int error = get_binding(device, binding);
    if (!error)
        error = limb64_qdsa_sign(key, purpose, sizeof purpose - 1, binding, sizeof binding, proof,
                                 PROOF_SIZE, &len, mbedtls_ctr_drbg_random, &drbg);
    return error;
}

static int check(endpoint *server, const limb64_qdsa_context *enrolled, const unsigned char *proof)
{
    unsigned char binding[BINDING_SIZE];
    int error = get_binding(server, binding);
    if (!error)
        error = limb64_qdsa_verify(enrolled, purpose, sizeof purpose - 1, binding, sizeof binding,
                                   proof, PROOF_SIZE);
    return error;
}

/* One connection. With a `key` the client makes `proof`; without one it presents an old proof. */
static int log_in(const limb64_qdsa_context *key, const limb64_qdsa_context *enrolled,
                  unsigned char *proof)
{
    static endpoint client, server;
    unsigned char received[PROOF_SIZE];

    int error =
        endpoint_setup(&client, MBEDTLS_SSL_IS_CLIENT, TLS_1_3, mbedtls_ctr_drbg_random, &drbg);
    if (!error)
        error =
            endpoint_setup(&server, MBEDTLS_SSL_IS_SERVER, TLS_1_3, mbedtls_ctr_drbg_random, &drbg);
    if (!error)
        error = mbedtls_ssl_conf_own_cert(&server.config, &certificate, &server_key);
    mbedtls_ssl_conf_ca_chain(&client.config, &certificate, NULL);
    if (!error)
        error = shake_hands(&client, &server, "localhost");
    if (!error && key)
        error = prove(&client, key, proof);
    if (!error)
        error = transfer(&client, proof, received, sizeof received);
    if (!error)
        error = check(&server, enrolled, received);
    endpoint_free(&client);
    endpoint_free(&server);
    return error;
}

/* In the factory: the device makes its key, and the server records the public half. */
static int enrol(limb64_qdsa_context *key, limb64_qdsa_context *enrolled)
{
    unsigned char public_key[LIMB64_QDSA_KL2519_PUBLIC_KEY_SIZE];
    size_t len = 0;
    int error = limb64_qdsa_setup(key, LIMB64_QDSA_KL2519);
    if (!error)
        error = limb64_qdsa_gen_key(key, mbedtls_ctr_drbg_random, &drbg);
    if (!error)
        error = limb64_qdsa_write_public_key(key, public_key, sizeof public_key, &len);
    if (!error)
        error = limb64_qdsa_setup(enrolled, LIMB64_QDSA_KL2519);
    if (!error)
        error = limb64_qdsa_read_public_key(enrolled, public_key, len);
    return error;
}

int main(int argc, char **argv)
{
    mbedtls_entropy_context entropy;
    limb64_qdsa_context key, enrolled;
    unsigned char proof[PROOF_SIZE];
    if (argc != 3) {
        fprintf(stderr, "Usage: %s CERTIFICATE KEY\n", argv[0]);
        return 2;
    }

    mbedtls_entropy_init(&entropy);
    mbedtls_ctr_drbg_init(&drbg);
    mbedtls_x509_crt_init(&certificate);
    mbedtls_pk_init(&server_key);
    limb64_qdsa_init(&key);
    limb64_qdsa_init(&enrolled);

    int error = psa_crypto_init();
    if (!error)
        error = mbedtls_ctr_drbg_seed(&drbg, mbedtls_entropy_func, &entropy, NULL, 0);
    if (!error)
        error = mbedtls_x509_crt_parse_file(&certificate, argv[1]);
    if (!error)
        error =
            mbedtls_pk_parse_keyfile(&server_key, argv[2], NULL, mbedtls_ctr_drbg_random, &drbg);
    if (!error)
        error = enrol(&key, &enrolled);
    if (!error)
        error = log_in(&key, &enrolled, proof);
    const int replay = error ? 0 : log_in(NULL, &enrolled, proof);

    limb64_qdsa_free(&key);
    limb64_qdsa_free(&enrolled);
    mbedtls_pk_free(&server_key);
    mbedtls_x509_crt_free(&certificate);
    mbedtls_ctr_drbg_free(&drbg);
    mbedtls_entropy_free(&entropy);
    mbedtls_psa_crypto_free();

    if (error) {
        fprintf(stderr, "error -0x%04x\n", (unsigned)-error);
        return error == LIMB64_ERR_FEATURE_UNAVAILABLE ? 77 : 1;
    }
    printf("The device is accepted. Its proof on another connection: %s\n",
           limb64_strerror(replay));
    return replay != LIMB64_ERR_VERIFY_FAILED;
}
