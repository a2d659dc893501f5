package sandbox

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
)

var update = flag.Bool("update", false, "rewrite the golden screens")

func TestGoldenScreens(t *testing.T) {
	for name, picture := range map[string]func(*testing.T) *user{
		"start-80x24": func(t *testing.T) *user { return open(t, yard, 80, 24) },
		"step-80x24":  func(t *testing.T) *user { return open(t, yard, 80, 24).enter(":goto 12").press(", >") },
		"tables-80x24": func(t *testing.T) *user {
			return open(t, yard, 80, 24).enter(":goto 10").press("T down down down down down down down down")
		},
		"help-80x24":    func(t *testing.T) *user { return open(t, yard, 80, 24).press("?") },
		"api-80x24":     func(t *testing.T) *user { return open(t, yard, 80, 24).press("? /").enter("query") },
		"quit-80x24":    func(t *testing.T) *user { return open(t, yard, 80, 24).press("M q") },
		"row-80x24":     func(t *testing.T) *user { return open(t, yard, 80, 24).enter(":goto 9").press("> ' '") },
		"row-140x40":    func(t *testing.T) *user { return open(t, yard, 140, 40).enter(":goto 9").press("T ' '") },
		"links-140x40":  func(t *testing.T) *user { return siege(t, 140, 40).press("E E") },
		"cascade-80x24": func(t *testing.T) *user { return siege(t, 80, 24).press(". tab tab tab") },
		"lag-80x24":     func(t *testing.T) *user { return open(t, yard, 80, 24).press("F . . F F F . . . . . L . tab") },
		"tiny-40x10":    func(t *testing.T) *user { return open(t, yard, 40, 10).press(". tab") },
		"plot-140x40": func(t *testing.T) *user {
			return open(t, yard, 140, 40).enter(":goto 20").press("d").enter(":step 30").press("E tab tab down down g , > > >")
		},
		"memory-80x24":         func(t *testing.T) *user { return open(t, yard, 80, 24).enter(":goto 9").press("~") },
		"memory-140x40":        func(t *testing.T) *user { return open(t, yard, 140, 40).enter(":goto 9").press("~ ' '") },
		"stages-80x24":         func(t *testing.T) *user { return siege(t, 80, 24).press(`" down`) },
		"plots-stacked-80x24":  func(t *testing.T) *user { return plotWaves(t, 80, 24).press("shift+tab Z") },
		"plots-overlaid-80x24": func(t *testing.T) *user { return plotWaves(t, 80, 24).press("shift+tab down down") },
		"ascii-80x24": func(t *testing.T) *user {
			u := open(t, yard, 80, 24).enter(":goto 12").press(", >")
			u.screen.ToASCII()
			return u
		},
	} {
		t.Run(name, func(t *testing.T) {
			got, file := picture(t).screen.String(), filepath.Join("../../../testdata/screens", name+".txt")
			if *update {
				if err := os.WriteFile(file, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			want, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(strings.ReplaceAll(string(want), "\r\n", "\n"), got); diff != "" {
				t.Errorf("the screen differs (-want +got); -update accepts it:\n%s", diff)
			}
		})
	}
}

func TestEverySizeSurvivesAndRecovers(t *testing.T) {
	sizes := []int{0, 1, 2, 3, 4, 5, 7, 9, 12, 20, 31, 56, 110}
	for _, keys := range []string{"", "tab", "E tab tab down down g", "T", "tab s", "?", "? / q", ": w tab", "shift+tab Z", "M X"} {
		u := open(t, yard, 80, 24).enter(":goto 12").press(". " + keys)
		for _, width := range sizes {
			for _, height := range sizes[:11] {
				u.screen = canvas.New(width, height)
				u.settle()
			}
		}
		u.screen = canvas.New(80, 24)
		u.settle().sees("frame 13", "╭", "╯")
	}
}

func TestTheCorePanelsStayVisibleAt80x24(t *testing.T) {
	u := open(t, yard, 80, 24).press("E tab tab down down g")
	for range 6 {
		u.press("tab").sees("╭ World", "╭ Systems", "╭ Fixed steps", "╭ Events")
	}
}
