package cli

import (
	"github.com/spf13/cobra"
)

func (p *program) sandboxCommand() *cobra.Command {
	return &cobra.Command{Use: p.name + " [SIM]"}
}
