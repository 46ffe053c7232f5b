package cli

import (
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"pairlab/engine"
	"pairlab/model"
	"pairlab/model/suite"
	"pairlab/ui/report/html"
)

func reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report MODEL [SUITE] -o FILE.html",
		Short: "Write an HTML page about a suite, to share or print",
		Long: "report writes a page with the model, the suite, the map of pairs, the coverage curves and what is missing.\n" +
			"Readers can click rows away to see which pairs go with them. The page needs no network.\n\n" +
			"With no suite it generates one. It also takes a suite alone, and a state machine with or without tests.",
		Example: "  pairlab report shop.pict shop.csv -o shop.html\n  pairlab report door.mmd -o door.html",
		Args:    cobra.RangeArgs(1, 2),
	}
	out, strength, options := &output{}, strengthFlag(cmd), searchFlags(cmd)
	machineFlags(cmd)
	goalFlags(cmd)
	cmd.Flags().StringVarP(&out.path, "output", "o", "", "write the page to `FILE`, or - for standard output")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if out.path == "" {
			return wrongCall(cmd, errors.New("-o FILE.html is missing"))
		}
		if err := out.check(args...); err != nil {
			return err
		}
		if isMachine(args[0]) {
			return reportMachine(cmd, args, out)
		}
		page, err := reportSuite(cmd, args, *strength, *options)
		if err != nil {
			return err
		}
		return out.writeBytes(cmd, page)
	}
	return cmd
}

func reportSuite(cmd *cobra.Command, args []string, strength model.Strength, options engine.Options) ([]byte, error) {
	loaded, err := loadModelFile(cmd, args[0])
	if err != nil {
		return nil, err
	}
	m := loaded.Model
	subject := html.Subject{ModelName: filepath.Base(displayName(args[0])), Source: loaded.Source}
	if subject.Problem, err = compileFor(cmd, m, strength, &options); err != nil {
		return nil, inFile(err, loaded.name)
	}
	if len(args) == 2 || loaded.fromTable {
		path := args[len(args)-1]
		bound, sheet, err := readSuite(cmd, m, path)
		if err != nil {
			return nil, err
		}
		subject.Suite, subject.SuiteName = suite.From(bound), filepath.Base(displayName(path))
		if sheet.Name != "" {
			subject.SuiteName += ", sheet " + sheet.Name
		}
	} else {
		generated, err := search(cmd, subject.Problem, options)
		if err != nil {
			return nil, err
		}
		subject.Suite = suite.Of(m, generated.Rows)
	}
	return html.Suite(cmd.Context(), subject)
}
