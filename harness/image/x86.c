#include "image/x86.h"

#ifdef PW_HAS_ZYDIS

#include <Zydis/Zydis.h>

/* In the thread's own block, where the stack protector keeps its value. */
#define CANARY_OFFSET 0x28

struct instruction {
    uint64_t address;
    ZydisDecoder decoder;
    ZydisDecoderContext context;
    ZydisDecodedInstruction parts;
};

static struct instruction first_at(uint64_t address)
{
    struct instruction instruction = {.address = address};
    ZydisDecoderInit(&instruction.decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    return instruction;
}

static bool decode_one(struct instruction *instruction, const uint8_t *bytes, size_t size)
{
    return ZYAN_SUCCESS(ZydisDecoderDecodeInstruction(&instruction->decoder, &instruction->context,
                                                      bytes, size, &instruction->parts));
}

static uint64_t after(const struct instruction *instruction, int64_t distance)
{
    return instruction->address + instruction->parts.length + (uint64_t)distance;
}

static bool is_rip_relative(const ZydisDecodedInstruction *parts)
{
    return parts->attributes & ZYDIS_ATTRIB_HAS_MODRM && parts->raw.modrm.mod == 0 &&
           parts->raw.modrm.rm == 5 && parts->raw.disp.size == 32;
}

static void add_memory(struct pw_image_reader *reader, const struct instruction *instruction,
                       uint64_t target)
{
    const ZydisDecodedInstruction *parts = &instruction->parts;
    struct pw_reference reference = {instruction->address + parts->raw.disp.offset, target,
                                     .kind = PW_REFERENCE_ADDRESS};
    ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT] = {0};
    ZydisDecoderDecodeOperands(&instruction->decoder, &instruction->context, parts, operands,
                               parts->operand_count);
    PW_EACH(operand, operands, parts->operand_count_visible) {
        if (operand->type != ZYDIS_OPERAND_TYPE_MEMORY ||
            operand->mem.type != ZYDIS_MEMOP_TYPE_MEM ||
            operand->mem.index != ZYDIS_REGISTER_NONE ||
            (operand->mem.base != ZYDIS_REGISTER_NONE && operand->mem.base != ZYDIS_REGISTER_RIP))
            continue;
        reference.bytes = operand->size / 8U;
        reference.kind = reference.bytes < 8 && operand->actions == ZYDIS_OPERAND_ACTION_READ
                             ? PW_REFERENCE_READ
                             : PW_REFERENCE_ACCESS;
    }
    pw_image_refer(reader, reference, pw_bits_of_bytes(parts->raw.disp.size / 8U));
}

/* A number that falls in the middle of another function is only a number. */
static bool is_address(const struct pw_image_reader *reader, const struct pw_piece *code,
                       unsigned bits, uint64_t value)
{
    const struct pw_section *section =
        reader->is_absolute && bits >= 32 ? pw_image_section_at(reader, value) : NULL;
    if (!section || section->role != PW_SECTION_CODE)
        return section && (section->role != PW_SECTION_STUBS || value % 8 == 0);
    const struct pw_piece *piece = pw_image_piece_at(reader, value);
    return piece && (piece == code || piece->address == value || !piece->is_function);
}

static void add_immediate(struct pw_image_reader *reader, const struct pw_piece *code,
                          const struct instruction *instruction)
{
    const __typeof__(*instruction->parts.raw.imm) *immediate = instruction->parts.raw.imm;
    struct pw_reference reference = {instruction->address + immediate->offset, immediate->value.u,
                                     .kind = PW_REFERENCE_ADDRESS};
    if (immediate->is_relative) {
        reference.target = after(instruction, immediate->value.s);
        reference.kind = PW_REFERENCE_BRANCH;
    }
    if (immediate->is_relative ? reference.target - code->address >= code->size
                               : is_address(reader, code, immediate->size, reference.target))
        pw_image_refer(reader, reference, pw_bits_of_bytes(immediate->size / 8U));
    /* Only a linker fills 64 bits with so small a number: an offset, in a large code model. */
    else if (immediate->size == 64 && immediate->value.s == (int32_t)immediate->value.s)
        reader->is_opaque = true;
}

/* What is no instruction is passed over, and counts as it stands. */
static void decode(struct pw_image_reader *reader, struct pw_piece *code)
{
    const uint8_t *bytes = pw_image_bytes_at(reader, code->address, code->size);
    struct instruction instruction = first_at(code->address);
    const ZydisDecodedInstruction *parts = &instruction.parts;
    for (uint64_t done = 0; bytes && done < code->size;) {
        instruction.address = code->address + done;
        if (!decode_one(&instruction, bytes + done, code->size - done)) {
            done++;
            continue;
        }
        if (is_rip_relative(parts))
            add_memory(reader, &instruction, after(&instruction, parts->raw.disp.value));
        else if (is_address(reader, code, parts->raw.disp.size, (uint64_t)parts->raw.disp.value))
            add_memory(reader, &instruction, (uint64_t)parts->raw.disp.value);
        if (parts->raw.imm->size)
            add_immediate(reader, code, &instruction);
        code->sets_state |=
            parts->mnemonic == ZYDIS_MNEMONIC_LDMXCSR || parts->mnemonic == ZYDIS_MNEMONIC_VLDMXCSR;
        code->uses_thread_locals |= parts->attributes & ZYDIS_ATTRIB_HAS_SEGMENT_FS &&
                                    parts->raw.disp.value != CANARY_OFFSET;
        done += parts->length;
    }
}

static uint64_t slot_of_stub(const struct pw_image_reader *reader, uint64_t address)
{
    const struct pw_section *section = pw_image_section_at(reader, address);
    struct instruction instruction = first_at(address);
    for (uint64_t at = address - section->address;
         at < section->size && decode_one(&instruction, section->bytes + at, section->size - at);
         at += instruction.parts.length) {
        instruction.address = section->address + at;
        if (instruction.parts.mnemonic == ZYDIS_MNEMONIC_JMP)
            return is_rip_relative(&instruction.parts)
                       ? after(&instruction, instruction.parts.raw.disp.value)
                       : 0;
    }
    return 0;
}

static size_t filler(const uint8_t *bytes, size_t size)
{
    struct instruction instruction = first_at(0);
    const ZydisDecodedInstruction *parts = &instruction.parts;
    size_t done = 0;
    while (done < size) {
        if (!bytes[done] || bytes[done] == 0xCC)
            done++;
        /* An assembler jumps over a long run. */
        else if (decode_one(&instruction, bytes + done, size - done) &&
                 (parts->mnemonic == ZYDIS_MNEMONIC_NOP ||
                  (parts->mnemonic == ZYDIS_MNEMONIC_JMP && parts->raw.imm->is_relative &&
                   parts->raw.imm->value.u == size - done - parts->length)))
            done += parts->length;
        else
            break;
    }
    return done;
}

/* A compiler folds a constant index into an address, which may then lie before its table. */
const struct pw_instruction_set *pw_x86_instructions(void)
{
    static const struct pw_instruction_set set = {
        decode,        slot_of_stub,    filler,          1, R_X86_64_RELATIVE, R_X86_64_IRELATIVE,
        R_X86_64_COPY, .reach_back = 1, .reach_on = 1024};
    return &set;
}

/* Scalar code also clears and copies whole registers, and keeps the rest of its first operand. */
static bool is_vector(const ZydisDisassembledInstruction *found)
{
    const ZydisInstructionCategory category = found->info.meta.category;
    const bool only_moves = category == ZYDIS_CATEGORY_DATAXFER ||
                            category == ZYDIS_CATEGORY_LOGICAL ||
                            category == ZYDIS_CATEGORY_LOGICAL_FP;
    bool is_wide = false;
    bool has_memory = false;
    PW_EACH(operand, found->operands, found->info.operand_count_visible) {
        if (operand->type != ZYDIS_OPERAND_TYPE_IMMEDIATE)
            is_wide = operand->size >= 128;
        has_memory |= operand->type == ZYDIS_OPERAND_TYPE_MEMORY;
    }
    return is_wide && (has_memory || !only_moves);
}

struct pw_x86_text pw_x86_describe(const uint8_t *bytes, size_t size, uint64_t address)
{
    ZydisDisassembledInstruction found;
    ZydisFormatter formatter;
    struct pw_x86_text out = {0};
    if (!ZYAN_SUCCESS(
            ZydisDisassembleIntel(ZYDIS_MACHINE_MODE_LONG_64, address, bytes, size, &found)))
        return out;
    ZydisFormatterInit(&formatter, ZYDIS_FORMATTER_STYLE_INTEL);
    ZydisFormatterSetProperty(&formatter, ZYDIS_FORMATTER_PROP_HEX_UPPERCASE, false);
    ZydisFormatterSetProperty(&formatter, ZYDIS_FORMATTER_PROP_FORCE_RELATIVE_RIPREL, true);
    ZydisFormatterSetProperty(&formatter, ZYDIS_FORMATTER_PROP_ADDR_PADDING_ABSOLUTE,
                              (ZyanUPointer)ZYDIS_PADDING_DISABLED);
    ZydisFormatterFormatInstruction(&formatter, &found.info, found.operands,
                                    found.info.operand_count_visible, out.text, sizeof out.text,
                                    address, NULL);
    out.length = found.info.length;
    out.is_vector = is_vector(&found);
    out.branches = found.info.raw.imm->is_relative;
    out.target = address + out.length + found.info.raw.imm->value.u;
    return out;
}

#else

struct pw_x86_text pw_x86_describe(const uint8_t *bytes, size_t size, uint64_t address)
{
    (void)bytes, (void)size, (void)address;
    return (struct pw_x86_text){0};
}

const struct pw_instruction_set *pw_x86_instructions(void)
{
    return NULL;
}

#endif
