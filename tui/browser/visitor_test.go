package browser

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/shell"
)

// A visit stands in for the page.
type visit struct {
	*testing.T
	Visitor
	news string
}

// newVisit makes an empty home. The one that was made last is the program's.
func newVisit(t *testing.T) *visit {
	v := &visit{T: t}
	v.Visitor = Visitor{Home: t.TempDir(), Sims: []string{"boids", "bounce"}, Tell: func(news string) { v.news += news + "\n" }}
	t.Setenv("HOME", v.Home)
	t.Setenv("XDG_CONFIG_HOME", filepath.Join(v.Home, ".config"))
	t.Setenv("TMPDIR", t.TempDir())
	return v
}

// ask returns the command line that a request leads to, with ~ for the home.
func (v *visit) ask(request ...string) string {
	v.Helper()
	args, err := v.CommandLine(request)
	if err != nil {
		v.Fatal(err)
	}
	return strings.ReplaceAll(strings.Join(args, " "), v.Home, "~")
}

func (v *visit) refuses(words string, request ...string) {
	v.Helper()
	if args, err := v.CommandLine(request); err == nil || !strings.Contains(err.Error(), words) {
		v.Errorf("%.80q gave %q, %v. Want an error with %q", request, args, err, words)
	}
}

// given returns the path of a file that the page has taken in.
func (v *visit) given(name, content string) string {
	folder := v.TempDir()
	if err := userfile.Create(folder, map[string]string{name: content}); err != nil {
		v.Fatal(err)
	}
	return filepath.Join(folder, name)
}

func (v *visit) givenZip(name string, contents map[string]string) string {
	files := fstest.MapFS{}
	for name, content := range contents {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	data, err := userfile.Zip(files)
	if err != nil {
		v.Fatal(err)
	}
	return v.given(name, string(data))
}

func (v *visit) save(name, content string) {
	file := filepath.Join(v.Home, name)
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		v.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(content), 0o666); err != nil {
		v.Fatal(err)
	}
}

func (v *visit) has(name, content string) {
	v.Helper()
	if got, err := os.ReadFile(filepath.Join(v.Home, name)); err != nil || string(got) != content {
		v.Errorf("%s has %q, %v. Want %q", name, got, err, content)
	}
}

func (v *visit) lacks(name string) {
	v.Helper()
	if userfile.Exists(filepath.Join(v.Home, name)) {
		v.Errorf("%s is there", name)
	}
}

func TestAReloadLeadsBackToThePlace(t *testing.T) {
	course := []string{"learn", filepath.Join(t.TempDir(), "week3")}
	for _, test := range []struct {
		began []string
		place shell.Place
		want  []string
	}{
		{menu, shell.Place{}, menu},
		{[]string{"boids"}, shell.Place{}, menu},
		{[]string{"boids"}, shell.Place{Kept: true}, []string{"resume"}},
		{menu, shell.Place{Step: "fall"}, []string{"learn", "fall"}},
		{[]string{"learn", "delta"}, shell.Place{Step: "drip"}, []string{"learn", "drip"}},
		{[]string{"practice", "fall"}, shell.Place{Step: "steer"}, []string{"practice", "steer"}},
		{course, shell.Place{Step: "drop"}, append(course[:2:2], "drop")},
		{append(course[:2:2], "drop"), shell.Place{}, course},
	} {
		if got := WayBack(test.began, test.place); got == nil || !slices.Equal(got, test.want) {
			t.Errorf("from %q at %+v: got %q, want %q", test.began, test.place, got, test.want)
		}
	}
}
