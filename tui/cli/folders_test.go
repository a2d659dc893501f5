package cli

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

func enterFolderWithProjects(t *testing.T, names ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, name := range names {
		if err := script.Scaffold(name); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAProjectWinsOverALaterSim(t *testing.T) {
	enterFolderWithProjects(t, "towers", "life")
	if err := os.Mkdir("dungeon", 0o777); err != nil {
		t.Fatal(err)
	}
	p := &program{official: true, sims: []sims.Sim{{Name: "life"}, {Name: "towers"}, {Name: "dungeon"}}}
	for word, want := range map[string]string{"towers": filepath.FromSlash("./towers"), "life": "life", "dungeon": "dungeon"} {
		if got := p.simIn([]string{word}); got != want {
			t.Errorf("%s means %s, want %s", word, got, want)
		}
	}
	p.official = false
	if got := p.simIn([]string{"towers"}); got != "towers" {
		t.Errorf("a user's own sim gave way to %s", got)
	}
}

func TestAProjectWinsOverEveryLaterCommand(t *testing.T) {
	p := &program{name: "ecs-sandbox", streams: newStreams(os.Stdout, os.Stderr)}
	names := commandNames(p.rootCommand())
	enterFolderWithProjects(t, names...)
	for _, name := range names {
		meant := inThisFolder(name)
		if slices.Contains(firstReleaseNames, name) {
			meant = name
		}
		for _, c := range []struct{ call, want []string }{
			{[]string{name}, []string{meant}},
			{[]string{"--record", name, name, "--paused"}, []string{"--record", name, meant, "--paused"}},
			{[]string{name, "1"}, []string{name, "1"}},
			{[]string{name, "--help"}, []string{name, "--help"}},
		} {
			if got := p.preferFolderToCommand(c.call); !slices.Equal(got, c.want) {
				t.Errorf("%q became %q, want %q", c.call, got, c.want)
			}
		}
	}
}
