// Package cli is the command line. A program that calls [Main] with sims of its
// own has the whole sandbox for them, with every command and panel:
//
//	func main() {
//		cli.Main(sims.Sim{Name: "mine", Build: build})
//	}
package cli

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/crash"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/gofolder"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
)

// Main runs the command that the program was started with, and exits. The given
// sims are its built-in ones. If there is only one, commands need not name it.
func Main(builtIn ...sims.Sim) {
	crash.OutliveClosedPipes()
	p := &program{name: ownName(), sims: slices.Clone(builtIn), official: crash.IsOfficial()}
	p.joinParent()
	p.streams = newStreams(os.Stdout, os.Stderr)
	for i := range p.sims {
		p.sims[i].Name = cmp.Or(p.sims[i].Name, ownName())
	}
	root := p.rootCommand()
	if cmd, _, err := root.Find(os.Args[1:]); err == nil && cmd != root {
		p.mentionFolder(cmd.Name(), "command")
	}
	p.restoreConsoles = p.enableEscapes()
	status := p.finish(p.execute(root))
	p.restoreConsoles()
	crash.Exit(status)
}

func ownName() string { return strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe") }

// A program is what all commands share.
type program struct {
	// name is what the user has typed to start it.
	name string
	sims []sims.Sim
	// official is set in ecs-sandbox itself, and not in a user's program.
	official bool
	// folderRemark is what mentionFolder has said, if anything.
	folderRemark string
	// child is nil unless another program has built this one from its folder.
	child           *gofolder.Child
	restoreConsoles func()
	// tab is nil except in a browser.
	tab *tui.Tab
	*streams
}

func (p *program) simNames() []string { return launch.Launcher{Sims: p.sims}.Names() }

// launcher reads the settings file.
func (p *program) launcher() (launch.Launcher, error) {
	chosen, err := settings.Load(settings.Path())
	return p.launcherFor(chosen), err
}

// load loads the sim that a command's arguments name, shaped by its flags.
func (p *program) load(cmd *cobra.Command, spec launch.Spec, args []string) (*launch.Run, error) {
	spec.Sim = p.simIn(args)
	if p.child != nil && spec.Sim == "" {
		return nil, p.chooseInFolder(cmd.Name())
	}
	if len(args) == 0 && spec.Sim == "" {
		return nil, wrongCall("which sim? Name one, as in `%s %s %s`", p.name, cmd.Name(), p.exampleSim())
	}
	return p.loadSpec(spec)
}

func (p *program) loadSpec(spec launch.Spec) (*launch.Run, error) {
	launcher, err := p.launcher()
	if err != nil {
		return nil, err
	}
	return launcher.Load(spec)
}

// withTimeline opens a timeline without the sandbox, passes it to use, and closes it.
// If a system has failed by then, the command fails too.
func withTimeline(
	ctx context.Context, run *launch.Run, options debugger.Options, reporter *reporter, use func(*debugger.Timeline) error,
) error {
	options.OnNote = reporter.note
	timeline, err := run.Open(ctx, options)
	if err != nil {
		return err
	}
	err = use(timeline)
	if isAbandoned(err) {
		return err
	}
	reporter.summarize()
	err = cmp.Or(err, timeline.Close())
	if err == nil && reporter.failures > 0 {
		return errReported
	}
	return err
}

// simIn returns the sim that the arguments name, or else the program's only one, or "".
func (p *program) simIn(args []string) string {
	switch {
	case len(args) > 0:
		return p.simNamed(args[0])
	case len(p.sims) == 1:
		return p.sims[0].Name
	}
	return ""
}

// exampleSim returns a sim to show in examples.
func (p *program) exampleSim() string {
	switch {
	case p.child != nil:
		return shellWord(p.child.Word)
	case len(p.sims) == 0:
		return "mine.ts"
	}
	return p.sims[0].Name
}
