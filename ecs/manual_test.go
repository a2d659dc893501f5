package ecs_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheManualsCodeComesFromTheExamples(t *testing.T) {
	read := func(name string) string {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		return strings.Join(strings.Fields(string(text)), " ")
	}
	examples := read("example_test.go") + read("example_entity_test.go")
	samples := regexp.MustCompile("```go (.*?) ```").FindAllStringSubmatch(read("../docs/engine.md"), -1)
	if len(samples) == 0 {
		t.Fatal("the manual has no code")
	}
	for _, sample := range samples {
		if !strings.Contains(examples, sample[1]) {
			t.Errorf("no example runs this: %s", sample[1])
		}
	}
}
