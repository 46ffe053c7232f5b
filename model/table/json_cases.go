package table

import (
	"strings"

	"github.com/tidwall/gjson"
)

// isCase recognises an object of the format for test code, which holds its factors under "values".
func isCase(row gjson.Result) bool {
	return strings.Contains(row.Raw, `"values"`) && row.Get("values").IsObject() && row.Get("id").Exists()
}

// flatCase gives a case as an ordinary row. What the model says of it is left out.
func flatCase(row gjson.Result) gjson.Result {
	var members []string
	add := func(key, value gjson.Result) bool {
		members = append(members, key.Raw+":"+value.Raw)
		return true
	}
	row.ForEach(func(key, value gjson.Result) bool {
		switch {
		case key.Str == "values":
			value.ForEach(add)
		case key.Str == "id":
			members = append(members, `"Test ID":`+value.Raw)
		case key.Str == "expected" && !value.IsObject():
			members = append(members, `"Expected result":`+value.Raw)
		case key.Str != "invalid" && key.Str != "expected":
			add(key, value)
		}
		return true
	})
	return gjson.Parse("{" + strings.Join(members, ",") + "}")
}
