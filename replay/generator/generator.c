/* The table of generators. */
#include "replay/generator/generator.h"

static const GeneratorKind *const generators[] = {
    &trace_generator,
    &iat_generator,
    &think_generator,
    &benchmark_generator,
};

const Variant *generator_variant(size_t index)
{
    return index < COUNT_OF(generators) ? &generators[index]->variant : NULL;
}
