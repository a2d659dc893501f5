package sandbox

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/sims/playground"
	"github.com/ecs-sandbox/ecs-sandbox/sims/towers"
)

var manualSteps = regexp.MustCompile("(?s)<kbd>(\\d+|[a-z]{2,})</kbd>|<kbd>(.+?)</kbd>|```text\n(.+?)\n```|```diff\n-(.+?)\n\\+(.+?)\n```")

// follow takes a page of the manual for a script: its keys are pressed, its diffs are
// saved, and each line that it quotes must be on the screen.
func (u *user) follow(page string, save func(old, replacement string) *user) *user {
	u.Helper()
	for _, step := range manualSteps.FindAllStringSubmatch(page, -1) {
		switch typed, key, quote := step[1], html.UnescapeString(step[2]), step[3]; {
		case typed != "":
			u.write(typed)
		case len(key) == 1:
			u.press(key)
		case key != "":
			u.press(strings.ToLower(key))
		case quote != "":
			for line := range strings.SplitSeq(quote, "\n") {
				// Where a scroll bar stands is no part of what a page shows.
				if !strings.Contains(strings.ReplaceAll(u.screen.String(), "▕", " "), line) {
					u.find(line)
				}
			}
		default:
			save(step[4], step[5])
		}
	}
	return u
}

func TestTheManualsTourGoesAsItSays(t *testing.T) {
	open(t, playground.Sim, 80, 24).follow(read(t, "docs/sandbox.md"), nil).press("$").sees("7/7").holds("Player.Transform.position.x", 200)
}

const (
	linesHeading   = "## From a failed test to its line"
	cascadeHeading = "## From an entity to its cause"
)

func TestTheManualsHuntGoesAsItSays(t *testing.T) {
	a := openAquarium(t)
	hunt, _, _ := strings.Cut(read(t, "docs/debugging.md"), linesHeading)
	a.follow(hunt, a.save).enter(":goto 100").holds("Goldie.Transform.position.y > 240", true)
}

func TestTheManualsWalkFromAFailedTestToItsLineGoesAsItSays(t *testing.T) {
	_, walk, _ := strings.Cut(read(t, "docs/debugging.md"), linesHeading)
	walk, _, _ = strings.Cut(walk, cascadeHeading)
	a := openCopyOf(t, "testdata/bricks/bricks.ts")
	a.enter(":step 60") // The test that the page opens has only this line before its assertion.
	a.follow(walk, a.save).enter(":goto 60").holds("Ball.Velocity.linear.y > 0", true)
}

func TestTheManualsWalkFromACoinToItsTowerGoesAsItSays(t *testing.T) {
	_, walk, _ := strings.Cut(read(t, "docs/debugging.md"), cascadeHeading)
	keys, err := launch.ParseKeys("Space@2")
	if err != nil {
		t.Fatal(err)
	}
	u := openSpec(t, []sims.Sim{towers.Sim}, launch.Spec{Sim: "towers", Keys: keys}, 80, 24)
	u.follow(walk, nil).sees("frame 653", "[▲]")
}
