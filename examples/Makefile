# Makes build/ anew from src/. Its output is committed, so that the first run needs no compiler.
CLANG ?= clang-22
GCC ?= gcc
OUT ?= build
FLAGS ?= -O2
COMMON = $(FLAGS) -ffile-prefix-map=$(CURDIR)=.

UNITS = $(basename $(notdir $(wildcard src/*)))
vpath %.c src
vpath %.cpp src

all: $(foreach unit,$(UNITS),$(OUT)/ir/$(unit).ll $(OUT)/x86/$(unit).s $(OUT)/aarch64/$(unit).s)

define rule
$(OUT)/$(1): %.$(3)
	@mkdir -p $$(@D)
	$(2) $(COMMON) -S $$< -o $$@
endef
$(foreach language,c cpp, \
  $(eval $(call rule,ir/%.ll,$(CLANG) -g -emit-llvm,$(language))) \
  $(eval $(call rule,x86/%.s,$(GCC) -g1,$(language))) \
  $(eval $(call rule,aarch64/%.s,$(CLANG) --target=aarch64-linux-gnu,$(language))))

# The same sources with more optimisation, to have something to compare.
x86-O3: $(wildcard src/*)
	$(MAKE) OUT=again FLAGS=-O3 $(UNITS:%=again/x86/%.s)
	rm -rf $@ && mv again/x86 $@ && rmdir again

# Two versions of one source, each with the compiler's remarks.
slowdown: slowdown/old/image.s slowdown/new/image.s
slowdown/%/image.s: slowdown/%/image.c
	cd $(@D) && $(CLANG) -O2 -gline-tables-only -ffile-prefix-map=$$PWD=. -fsave-optimization-record \
	  -foptimization-record-passes='^(inline|loop-vectorize|loop-unroll)$$' -S image.c
