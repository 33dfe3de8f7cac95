/* Follows the elements of an XML result file, and hands over each sample as it ends. */
#pragma once

#include <expat.h>

#include "common/jtl/fields.h"

enum { XML_DEPTH_LIMIT = 64, XML_ROOT_LIMIT = 100000 };

typedef enum {
    ELEMENT_OTHER, /* nothing within it matters */
    ELEMENT_ROOT,
    ELEMENT_SAMPLE,
    ELEMENT_SUBRESULTS, /* the lists in a sample that is saved field by field */
    ELEMENT_ASSERTIONS,
    ELEMENT_ASSERTION,
    ELEMENT_FIELD,
} ElementKind;

typedef struct {
    Buffer texts;
    struct {
        uint32_t start, size;
    } fields[JTL_COLUMNS];
    uint32_t present; /* a bit for each column */
} OpenSample;

typedef struct {
    bool keeps_subresults;
    bool wants_requests; /* the method and the URL, which cost time */
    bool (*take)(void *context, const SampleFields *fields); /* false stops the parser */
    void *context;
} XmlListener;

/* Set the first two and zero the rest. */
typedef struct {
    XML_Parser parser;
    XmlListener listener;

    ElementKind open[XML_DEPTH_LIMIT];
    size_t depth, open_roots;
    uint64_t last_root_line; /* by expat's count, where the outermost one ended */
    OpenSample samples[XML_DEPTH_LIMIT];
    size_t sample_depth;
    JtlColumn field; /* whose text is being gathered */
    bool is_in_field;
    bool is_halted; /* by the listener */
    bool is_url_encoded;
    bool is_in_cdata;
    bool is_too_deep;
    bool has_root_in_sample; /* as `cat` leaves after a file that was cut off */
} XmlSamples;

/* Sets the parser's handlers. */
void xml_samples_listen(XmlSamples *samples);
/* The same handlers, for what is read past the parser. Text matters only while `is_in_field`. */
void xml_samples_start(XmlSamples *samples, const char *name, const char **attributes);
void xml_samples_text(XmlSamples *samples, Text text);
void xml_samples_end(XmlSamples *samples);
void xml_samples_free(XmlSamples *samples);
