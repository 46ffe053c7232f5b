package suite_test

import (
	"strings"
	"testing"

	"pairlab/model/pict"
	"pairlab/model/suite"
)

func TestARenameOfAValueWithNoFactorIsShownItsForm(t *testing.T) {
	_, err := suite.ParseRename(pict.Parse("Fuel: Unleaded, Diesel\n", pict.Options{}).Model, "Petrol=Unleaded")
	if err == nil || !strings.Contains(err.Error(), `"Fuel:Petrol=Unleaded"`) {
		t.Errorf("got %v", err)
	}
}
