package cli

import (
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// notGiven is the value of --frames until the flag is read.
const notGiven = -1

// A checkedFlag checks each of its values as the command line is read, so a mistake shows before any work.
type checkedFlag struct {
	// initial is the default that the help shows, if any.
	initial string
	typed   []string
	take    func(typed string) error
}

func (f *checkedFlag) Type() string   { return "string" }
func (f *checkedFlag) String() string { return f.initial }

func (f *checkedFlag) Set(typed string) error {
	f.typed = append(f.typed, typed)
	return f.take(typed)
}

// addFlag adds a flag whose values go to take, which returns a [wrongCall] for a mistake.
func addFlag(cmd *cobra.Command, name, usage string, take func(typed string) error) {
	cmd.Flags().Var(&checkedFlag{take: take}, name, usage)
}

// addWholeFlag adds a flag that sets a whole number from low to high.
func addWholeFlag(cmd *cobra.Command, number *int, name string, low, high int, usage string) {
	addFlag(cmd, name, usage, func(typed string) (err error) {
		*number, err = parseWhole("--"+name, typed, low, high)
		return err
	})
}

// addChoiceFlag adds a flag that is one of some words.
func addChoiceFlag(cmd *cobra.Command, name, initial string, choices []string, usage string) *string {
	choice := initial
	cmd.Flags().Var(&checkedFlag{initial: initial, take: func(typed string) (err error) {
		choice, err = choose("--"+name, typed, choices)
		return err
	}}, name, usage)
	completeFlag(cmd, name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
	return &choice
}

// A singleFlag takes one text. It refuses two slips that would otherwise pass in silence.
type singleFlag struct {
	pflag.Value
	name    string
	isGiven bool
}

func (f *singleFlag) Set(typed string) error {
	switch {
	case f.isGiven && typed != f.String():
		return wrongCall("--%s is given twice, and takes only one value. Leave out %q or %q", f.name, f.String(), typed)
	case strings.HasPrefix(typed, "--"):
		return wrongCall("--%s needs a value before %s", f.name, typed)
	}
	f.isGiven = true
	return f.Value.Set(typed)
}

// guardSingleFlags makes a [singleFlag] of each flag that holds one text. Those that shape a run have rules of their own.
func guardSingleFlags(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if _, isChecked := flag.Value.(*checkedFlag); !isChecked && flag.Value.Type() == "string" {
			flag.Value = &singleFlag{Value: flag.Value, name: flag.Name}
		}
	})
}

func parseWhole(flag, typed string, low, high int) (int, error) {
	n, err := strconv.Atoi(strings.TrimSpace(typed))
	if err != nil || n < low || n > high {
		return 0, wrongCall("%s needs a whole number from %d to %d, not %q", flag, low, high, typed)
	}
	return n, nil
}

// choose returns the choice that was typed for a flag, in any letter case.
func choose(flag, typed string, choices []string) (string, error) {
	if i := english.Index(choices, typed); i >= 0 {
		return choices[i], nil
	}
	return "", wrongCall("%s is one of %s, not %q.%s", flag, strings.Join(choices, ", "), typed, english.SuggestOne(typed, choices))
}
