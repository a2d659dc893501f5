//go:build !js

package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
)

func (p *program) commands() []*cobra.Command {
	return []*cobra.Command{
		p.listCommand(),
		p.resumeCommand(),
		p.runCommand(),
		p.sampleCommand(),
		p.orderCommand(),
		p.profileCommand(),
		p.debugCommand(),
		p.replayCommand(),
		p.checkCommand(),
		p.exportCommand(),
		p.testCommand(),
		p.learnCommand(),
		p.practiceCommand(),
		p.markCommand(),
		p.newCommand(),
	}
}

func (p *program) execute(root *cobra.Command) error {
	return root.ExecuteContext(context.Background())
}

func (p *program) launcherFor(chosen settings.Settings) launch.Launcher {
	return chosen.Launcher(p.sims...)
}
