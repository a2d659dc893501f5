package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/launch"
)

func (p *program) sandboxCommand() *cobra.Command {
	return &cobra.Command{Use: p.name + " [SIM]"}
}

type screenOptions struct {
	Lines []string
	Spec  *launch.Spec
}

func addScreenFlags(*cobra.Command) *screenOptions { return &screenOptions{} }

func (p *program) openSandbox(_ context.Context, _ screenOptions, headless string) error {
	return wrongCall("the sandbox needs a terminal. Without one, use `%s %s`", p.name, headless)
}
