package cli

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

const manual = "../../docs/commands.md"

// matches returns the first group of each match, sorted and without repeats.
func matches(pattern, text string) []string {
	var found []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func TestTheManualHasTheCommandsAndFlagsOfTheHelp(t *testing.T) {
	t.Parallel()
	page, help := read(t, manual), succeed(t, prepare(t, "ecs-sandbox", "--help"))
	_, listed, _ := strings.Cut(help, "Available Commands:")
	commands := slices.DeleteFunc(matches(`(?m)^  ([a-z]+) `, listed), func(name string) bool { return name == "help" })
	if got := matches("(?m)^\\| `ecs-sandbox ([a-z]+)", page); !slices.Equal(got, commands) {
		t.Errorf("%s has the commands %v, and the help has %v", manual, got, commands)
	}
	for _, name := range commands {
		help += succeed(t, prepare(t, "ecs-sandbox", name, "--help"))
	}
	const flag = `[^-](--[a-z][a-z-]*)`
	if got, want := matches(flag, page), matches(flag, help); !slices.Equal(got, want) {
		t.Errorf("%s has the flags\n%v\nand the help has\n%v", manual, got, want)
	}
}

func TestTheManualsSamplesPrintWhatItSays(t *testing.T) {
	t.Parallel()
	samples := matches("(?s)```console\n\\$ (.*?)```", read(t, manual)+read(t, readme)+read(t, "../../docs/samples.md"))
	if len(samples) == 0 {
		t.Error("found no samples")
	}
	for _, sample := range samples {
		line, want, _ := strings.Cut(sample, "\n")
		if got := succeed(t, prepare(t, words(line)[0], words(line)[1:]...)); got != want {
			t.Errorf("%s prints\n%s\nand the manual says\n%s", line, got, want)
		}
	}
}

func TestTheHelpsHeadlessExamplesWork(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"list", "run", "sample", "order", "debug"} {
		_, examples, _ := strings.Cut(succeed(t, prepare(t, "ecs-sandbox", name, "--help")), "Examples:")
		lines := matches(`(?m)^  ecs-sandbox ([^<>\n]*)`, examples)
		if len(lines) == 0 {
			t.Errorf("%s has no examples", name)
		}
		for _, line := range lines {
			succeed(t, prepare(t, "ecs-sandbox", words(line)...))
		}
	}
}
