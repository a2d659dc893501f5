package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

func (p *program) listCommand() *cobra.Command {
	var withParams bool
	cmd := &cobra.Command{
		Use:               "list",
		Short:             "List the built-in sims",
		Long:              "List the built-in sims, one to a line: its name, then what it shows.",
		Example:           p.examples("$ list", "$ list --params"),
		Args:              arguments(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			var rows [][]string
			for _, sim := range p.sims {
				rows = append(rows, []string{sim.Name, sim.Description})
				for i := 0; withParams && i < len(sim.Params); i++ {
					param := sim.Params[i]
					rows = append(rows, []string{"", fmt.Sprintf("  --set %s=%v: %s", param.Name, plain(param.Default), param.Description)})
				}
			}
			p.printTable(rows)
			return nil
		},
	}
	cmd.Flags().BoolVar(&withParams, "params", false, "also list what --set can change, with the defaults")
	return cmd
}

func plain(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }

// printTable lines up the cells of rows. A row of one cell is a heading, and takes no part in that.
func (p *program) printTable(rows [][]string) {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			row[i] = english.Safe(cell)
			if len(row) > 1 {
				widths[i] = max(widths[i], text.Width(row[i]))
			}
		}
	}
	out := p.stdout
	for _, row := range rows {
		line := ""
		for i, cell := range row {
			look := out.plain
			if len(row) == 1 {
				look = out.heading
			} else if i == 0 {
				look = out.name
			}
			line += look(cell) + strings.Repeat(" ", max(0, widths[i]+2-text.Width(cell)))
		}
		out.printStyled(strings.TrimRight(line, " "))
	}
}
