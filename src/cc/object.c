/* Corrections to the object that clang's host pass wrote, each a few bytes in place. */
#include "cc/build.h"

#include "base/log.h"
#include <elf.h>
#include <string.h>

struct object {
    char *bytes;
    Elf64_Shdr *sections, *sections_end;
    Elf64_Sym *symbols, *symbols_end;
    char *names;
};

static const Elf64_Sym *find_symbol(const struct object *object, const char *name)
{
    for (const Elf64_Sym *symbol = object->symbols; symbol < object->symbols_end; symbol++)
        if (!strcmp(object->names + symbol->st_name, name)) return symbol;
    return NULL;
}

/* The relocation that puts a function in a list of constructors. */
static Elf64_Rela *find_constructor(const struct object *object, const char *name)
{
    const Elf64_Sym *function = find_symbol(object, name);
    for (const Elf64_Shdr *section = object->sections; function && section < object->sections_end; section++) {
        if (section->sh_type != SHT_RELA || object->sections[section->sh_info].sh_type != SHT_INIT_ARRAY) continue;
        Elf64_Rela *entries = (Elf64_Rela *)(object->bytes + section->sh_offset);
        for (size_t i = 0; i < section->sh_size / sizeof *entries; i++) {
            const Elf64_Sym *base = &object->symbols[ELF64_R_SYM(entries[i].r_info)];
            if (base->st_shndx == function->st_shndx &&
                base->st_value + (Elf64_Addr)entries[i].r_addend == function->st_value)
                return &entries[i];
        }
    }
    return NULL;
}

/* clang registers a file's kernels after its static constructors have run, and those may launch them. */
static void register_early(const struct object *object)
{
    Elf64_Rela *late = find_constructor(object, "__cuda_module_ctor");
    Elf64_Rela *early = find_constructor(object, "__softwarp_early_slot");
    if (!late || !early) return;
    Elf64_Rela held = *late;
    *late = (Elf64_Rela){late->r_offset, early->r_info, early->r_addend};
    *early = (Elf64_Rela){early->r_offset, held.r_info, held.r_addend};
}

/* The host's shadow of an inline or template device variable is a local symbol, yet clang lets the linker discard it as
 * a duplicate of another file's. */
static void keep_local_shadows(const struct object *object)
{
    for (const Elf64_Shdr *section = object->sections; section < object->sections_end; section++) {
        if (section->sh_type != SHT_GROUP) continue;
        unsigned char signature = object->symbols[section->sh_info].st_info;
        if (signature == ELF64_ST_INFO(STB_LOCAL, STT_OBJECT))
            *(Elf64_Word *)(object->bytes + section->sh_offset) &= ~(Elf64_Word)GRP_COMDAT;
    }
}

/* A relocatable unit expects a function of its own from NVIDIA's device linker; ours serves all (registration.h).
 * Its wrapper's name is a hash of the file's name, which two files may share. */
static void register_without_device_link(const struct object *object)
{
    const Elf64_Sym *ours = find_symbol(object, "__cudaRegisterLinkedBinary");
    for (Elf64_Sym *symbol = object->symbols; ours && symbol < object->symbols_end; symbol++) {
        const char *name = object->names + symbol->st_name;
        if (sw_starts_with(name, "__fatbinwrap"))
            symbol->st_info = (unsigned char)ELF64_ST_INFO(STB_WEAK, ELF64_ST_TYPE(symbol->st_info));
        if (sw_starts_with(name, "__cudaRegisterLinkedBinary") && symbol->st_shndx == SHN_UNDEF) *symbol = *ours;
    }
}

bool object_finish(const char *path)
{
    size_t size;
    struct object object = {.bytes = sw_cc_read(path, &size)};
    if (!object.bytes) return false;
    if (size == 0) return true; /* written to /dev/null */
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)object.bytes;
    if (size < sizeof *header || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 ||
        header->e_ident[EI_CLASS] != ELFCLASS64) {
        sw_say("clang wrote %s, but not as a 64-bit ELF object", path);
        return false;
    }
    object.sections = (Elf64_Shdr *)(object.bytes + header->e_shoff);
    object.sections_end = object.sections + (header->e_shnum ? header->e_shnum : object.sections->sh_size);
    for (const Elf64_Shdr *section = object.sections; section < object.sections_end; section++) {
        if (section->sh_type != SHT_SYMTAB) continue;
        object.symbols = (Elf64_Sym *)(object.bytes + section->sh_offset);
        object.symbols_end = object.symbols + section->sh_size / sizeof *object.symbols;
        object.names = object.bytes + object.sections[section->sh_link].sh_offset;
    }
    if (!object.symbols) return true;
    register_early(&object);
    keep_local_shadows(&object);
    register_without_device_link(&object);
    return sw_cc_write(path, object.bytes, size);
}
