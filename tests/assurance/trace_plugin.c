/* A QEMU plugin that hashes the address of every block of instructions that a program runs, and of
 * every access that it makes. It serves any architecture, and programs of one thread. */
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

#include "trace.h"

/* Version 1 of QEMU's plugin interface; Debian 12 ships no header for it. */
typedef void syscall_callback(uint64_t id, unsigned cpu, int64_t number, uint64_t first);
int qemu_plugin_version = 1;
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t, void (*)(uint64_t, void *));
void qemu_plugin_register_vcpu_tb_exec_cb(void *, void (*)(unsigned, void *), int, void *);
void qemu_plugin_register_vcpu_mem_cb(void *, void (*)(unsigned, uint32_t, uint64_t, void *), int,
                                      int, void *);
void qemu_plugin_register_vcpu_syscall_cb(uint64_t, syscall_callback *);
size_t qemu_plugin_tb_n_insns(void *);
void *qemu_plugin_tb_get_insn(void *, size_t);
void *qemu_plugin_insn_haddr(void *);
enum { READS_AND_WRITES = 3 };

static uint64_t hash;

static void mix(uint64_t value)
{
    hash = (hash ^ value) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 29;
}

static void on_block(unsigned cpu, void *address)
{
    (void)cpu;
    mix((uintptr_t)address);
}

static void on_access(unsigned cpu, uint32_t info, uint64_t address, void *unused)
{
    (void)cpu, (void)info, (void)unused;
    mix(address);
}

/* A block ends at the first branch, so its address stands for all of its instructions. */
static void on_translate(uint64_t id, void *block)
{
    (void)id;
    qemu_plugin_register_vcpu_tb_exec_cb(block, on_block, 0,
                                         qemu_plugin_insn_haddr(qemu_plugin_tb_get_insn(block, 0)));
    for (size_t i = 0; i < qemu_plugin_tb_n_insns(block); i++)
        qemu_plugin_register_vcpu_mem_cb(qemu_plugin_tb_get_insn(block, i), on_access, 0,
                                         READS_AND_WRITES, NULL);
}

static void on_syscall(uint64_t id, unsigned cpu, int64_t number, uint64_t first)
{
    (void)id, (void)cpu;
    if (number == TRACE_BEGIN)
        hash = 0;
    if (number == TRACE_END && write((int)first, &hash, sizeof hash) != sizeof hash)
        abort();
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv)
{
    (void)info, (void)argc, (void)argv;
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translate);
    qemu_plugin_register_vcpu_syscall_cb(id, on_syscall);
    return 0;
}
