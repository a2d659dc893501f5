package cli

import (
	"os/exec"
	"path/filepath"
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

// fromTheTop prepares ecs-sandbox to run where the manual's examples do: at the top of the checkout.
func fromTheTop(t *testing.T, args []string) *exec.Cmd {
	cmd := prepare(t, "ecs-sandbox", args...)
	cmd.Dir = projectRoot
	return cmd
}

func TestTheManualsSamplesPrintWhatItSays(t *testing.T) {
	t.Parallel()
	var pages string
	for _, page := range append(manualPages(), readme) {
		if filepath.Base(page) != "marking.md" { // Its sample runs in another folder, and has its own test.
			pages += read(t, page)
		}
	}
	samples := matches("(?s)```console\n\\$ (.*?)```", pages)
	if len(samples) == 0 {
		t.Error("found no samples")
	}
	for _, sample := range samples {
		line, want, _ := strings.Cut(sample, "\n")
		if got := succeed(t, fromTheTop(t, words(line)[1:])); got != want {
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
