# A thin front to CMake. BUILD names the build folder, and CMAKE_FLAGS passes options on.
BUILD ?= build

.PHONY: all test clean
all:
	@cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING $(CMAKE_FLAGS) >/dev/null
	@cmake --build $(BUILD)

test: all
	@tests/run $(BUILD) $(TESTS)

clean:
	rm -rf $(BUILD)
