package sandbox

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/sims/bounce"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/terminal"
)

func TestALinkIsCopiedOnlyInABrowser(t *testing.T) {
	u := open(t, bounce.Sim, 100, 30).press(". . ctrl+d").sees("Links are for the browser")

	u.workspace.options.Link = func([]byte) (string, error) { return "", errors.New("too long") }
	u.press("ctrl+d enter").sees("too long")

	var shared string
	u.workspace.options.Link = func(run []byte) (string, error) {
		shared = string(run)
		return "#run/abc", nil
	}
	u.press("ctrl+d").enter("why here?").sees("Copied a link")
	if !strings.Contains(shared, "why here?") || !slices.Contains(u.sent, terminal.Copy("#run/abc")()) {
		t.Errorf("sent %v for this run:\n%s", u.sent, shared)
	}
}
