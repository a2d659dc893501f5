package sandbox

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/sims/playground"
)

var manualSteps = regexp.MustCompile("(?s)<kbd>(\\d+)</kbd>|<kbd>(.+?)</kbd>|```text\n(.+?)\n```|```diff\n-(.+?)\n\\+(.+?)\n```")

// follow takes a page of the manual for a script: its keys are pressed, its diffs are
// saved, and each line that it quotes must be on the screen.
func (u *user) follow(page string, save func(old, replacement string) *user) *user {
	u.Helper()
	for _, step := range manualSteps.FindAllStringSubmatch(page, -1) {
		switch number, key, quote := step[1], html.UnescapeString(step[2]), step[3]; {
		case number != "":
			u.write(number)
		case len(key) == 1:
			u.press(key)
		case key != "":
			u.press(strings.ToLower(key))
		case quote != "":
			for line := range strings.SplitSeq(quote, "\n") {
				u.find(line)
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

func TestTheManualsHuntGoesAsItSays(t *testing.T) {
	a := openAquarium(t)
	a.follow(read(t, "docs/debugging.md"), a.save).enter(":goto 100").holds("Goldie.Transform.position.y > 240", true)
}
