CFLAGS = -O2 -g

build/report: build/main.o build/format.o
	$(CC) $^ -o $@

build/%.o: %.c
	@mkdir -p build
	$(CC) $(CFLAGS) -c $< -o $@
