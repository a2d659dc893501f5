package sandbox

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/sims/orbits"
)

func TestAKeySavesTheScreenWithoutItsPrompt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "screen.svg")
	u := open(t, orbits.Sim, 120, 30).press(". . ctrl+p").sees("save the screen as", "orbits-")
	u.press("ctrl+u").enter(path).sees("Saved the screen")
	file, err := os.ReadFile(path)
	if svg := string(file); err != nil || !strings.Contains(svg, ">frame 2<") || strings.Contains(svg, "save the screen") {
		t.Errorf("%v\n%s", err, svg)
	}
	u.press("ctrl+p ctrl+u").enter("screen.jpg").sees("names no kind of picture")
}

func TestATildeInAPromptMeansTheHomeFolder(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	open(t, yard, 80, 24).press("ctrl+u").enter("~/yard.svg").enter(":save ~/yard.esscene")
	if files, _ := os.ReadDir(home); len(files) != 2 {
		t.Errorf("the home folder holds %v", files)
	}
}
