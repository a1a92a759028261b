/* A stack machine and its parser: a jump table, recursion and calls. */
#include <stdio.h>
#include <stdlib.h>

enum { PUSH, ADD, SUBTRACT, MULTIPLY, DIVIDE, NEGATE, HALT };

typedef struct {
    const char *text;
    long *code;
    int length;
} Parser;

static void sum(Parser *parser);

static void fail(const char *why) {
    fprintf(stderr, "calc: %s\n", why);
    exit(1);
}

static void emit(Parser *parser, long word) {
    if (parser->length == 255) fail("too long");
    parser->code[parser->length++] = word;
}

static int accept(Parser *parser, char wanted) {
    while (*parser->text == ' ') parser->text++;
    if (*parser->text != wanted) return 0;
    parser->text++;
    return 1;
}

static void factor(Parser *parser) {
    if (accept(parser, '-')) {
        factor(parser);
        emit(parser, NEGATE);
    } else if (accept(parser, '(')) {
        sum(parser);
        if (!accept(parser, ')')) fail("expected )");
    } else {
        char *end;
        emit(parser, PUSH);
        emit(parser, strtol(parser->text, &end, 10));
        parser->text = end;
    }
}

static void product(Parser *parser) {
    factor(parser);
    for (int op; (op = accept(parser, '*') ? MULTIPLY : accept(parser, '/') ? DIVIDE : 0);) {
        factor(parser);
        emit(parser, op);
    }
}

static void sum(Parser *parser) {
    product(parser);
    for (int op; (op = accept(parser, '+') ? ADD : accept(parser, '-') ? SUBTRACT : 0);) {
        product(parser);
        emit(parser, op);
    }
}

long run(const long *code) {
    long stack[128], *top = stack;
    for (;;) switch (*code++) {
        case PUSH: *top++ = *code++; break;
        case ADD: top--, top[-1] += *top; break;
        case SUBTRACT: top--, top[-1] -= *top; break;
        case MULTIPLY: top--, top[-1] *= *top; break;
        case DIVIDE: top--, top[-1] /= *top; break;
        case NEGATE: top[-1] = -top[-1]; break;
        case HALT: return top[-1];
        default: fail("bad code");
        }
}

long evaluate(const char *text) {
    long code[256];
    Parser parser = {text, code, 0};
    sum(&parser);
    emit(&parser, HALT);
    return run(code);
}
