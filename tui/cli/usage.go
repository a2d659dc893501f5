package cli

import (
	"errors"
	"regexp"
	"runtime"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// examples returns a command's Example. In each line, $ stands for the program and SIM for one of its sims.
func (p *program) examples(lines ...string) string {
	sim := " " + p.exampleSim()
	if len(p.sims) == 1 {
		sim = ""
	}
	return strings.NewReplacer("$", "  "+p.name, " SIM", sim).Replace(strings.Join(lines, "\n"))
}

// simArgument is how a usage line writes the sim, which a program with only one can leave out.
func (p *program) simArgument() string {
	if len(p.sims) == 1 {
		return "[SIM]"
	}
	return "SIM"
}

// arguments checks that a command has from low to high arguments.
func arguments(low, high int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < low:
			return wrongCall("an argument is missing. The call is `%s`", cmd.UseLine())
		case len(args) > high:
			return wrongCall("%q is one argument too many. The call is `%s`", args[high], cmd.UseLine())
		}
		return nil
	}
}

// explainFlagError adds the remedy to an error of the flag parser.
func explainFlagError(cmd *cobra.Command, err error) error {
	// After a mistyped command, its flags are unknown too.
	if words := cmd.Flags().Args(); !cmd.HasParent() && cmd.ValidateArgs(words) != nil {
		return cmd.ValidateArgs(words)
	}
	if mistake, ok := errors.AsType[callError](err); ok {
		return mistake
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
		typed := "--" + unknown.GetSpecifiedName()
		if letters := unknown.GetSpecifiedShortnames(); letters != "" {
			typed = "-" + letters
		}
		for _, other := range cmd.Root().Commands() {
			if other.Flags().Lookup(strings.TrimPrefix(typed, "--")) != nil {
				return wrongCall("%s is a flag of `%s`, not of `%s`", typed, other.CommandPath(), cmd.CommandPath())
			}
		}
		return wrongCall("there is no flag %s.%s", typed, english.Suggest(typed, names))
	}
	if missing, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		value, usage := pflag.UnquoteUsage(missing.GetFlag())
		return wrongCall("--%s needs %s: %s", missing.GetFlag().Name, value, usage)
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok && invalid.GetFlag().Value.Type() == "bool" {
		return wrongCall("--%s takes no value such as %q", invalid.GetFlag().Name, invalid.GetValue())
	}
	return callError{err}
}

func commandNames(root *cobra.Command) []string {
	var names []string
	for _, cmd := range root.Commands() {
		if !cmd.Hidden {
			names = append(names, cmd.Name())
		}
	}
	return names
}

// helpCommand differs from cobra's own in that it notices an unknown command.
func helpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "help [COMMAND]",
		Short: "Show the help of a command",
		ValidArgsFunction: func(cmd *cobra.Command, _ []string, prefix string) ([]string, cobra.ShellCompDirective) {
			return startingWith(prefix, commandNames(cmd.Root())), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			topic, rest, err := cmd.Root().Find(args)
			if err == nil && len(rest) > 0 && topic.HasSubCommands() {
				err = wrongCall("there is no command %q.%s", rest[0], english.Suggest(rest[0], commandNames(topic)))
			}
			if err != nil {
				return err
			}
			topic.InitDefaultHelpFlag()
			topic.InitDefaultVersionFlag()
			return topic.Help()
		},
	}
}

var plainWord = regexp.MustCompile(`^[\pL\pN@%+=:,./_-]+$`)

// shellWord quotes a word, where it needs that, for a command that the user is to copy.
func shellWord(word string) string {
	switch {
	case plainWord.MatchString(word):
		return word
	case runtime.GOOS == "windows":
		return `"` + word + `"`
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
