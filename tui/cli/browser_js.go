package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui"
	"github.com/ecs-sandbox/ecs-sandbox/tui/browser"
	"github.com/ecs-sandbox/ecs-sandbox/tui/browser/tab"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/shell"
)

// commands returns only those that the page can ask for. That makes the download smaller.
func (p *program) commands() []*cobra.Command {
	return []*cobra.Command{p.resumeCommand(), p.runCommand(), p.replayCommand(), p.learnCommand(), p.practiceCommand()}
}

// execute carries out what the page asks for, and then the command that this leads to.
func (p *program) execute(root *cobra.Command) error {
	visitor := browser.Visitor{Home: os.Getenv("HOME"), Sims: p.simNames(), Tell: func(news string) { fmt.Fprintln(os.Stdout, news) }}
	args, err := visitor.CommandLine(os.Args[1:])
	if err == nil && args != nil {
		p.tab = &tui.Tab{
			Projects: visitor.Projects(),
			IsApart:  tab.IsApart(),
			Link:     func(shared []byte) (string, error) { return browser.Link(tab.Site(), shared) },
			OnPlace:  func(place shell.Place) { tab.NoteReturn(browser.WayBack(args, place)) },
		}
		root.SetArgs(args)
		err = root.ExecuteContext(context.Background())
	}
	tab.NoteEnd()
	return err
}

func (p *program) launcherFor(chosen settings.Settings) launch.Launcher {
	launcher := chosen.Launcher(p.sims...)
	launcher.OnRunning, launcher.Script.OnTurn = func(string) { tab.Share() }, tab.BeginTurn
	return launcher
}
