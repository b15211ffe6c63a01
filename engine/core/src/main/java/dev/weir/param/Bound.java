package dev.weir.param;

import dev.weir.body.Fields;
import dev.weir.body.Rejection;
import java.util.List;

/** One demand on a parameter. */
interface Bound {

    /** Throws {@link Rejection} unless the request meets it. */
    void check(Fields fields);

    /** Leaves out the empty values that forms send for untouched inputs. */
    static List<String> given(Fields fields, String name) {
        try {
            return fields.all(name).stream().filter(value -> !value.isEmpty()).toList();
        } catch (Rejection e) {
            throw e.isAboutField() ? violation(name, "be a plain value, or a list of at most 10,000") : e;
        }
    }

    static Rejection violation(String name, String demand) {
        return new Rejection(400, "invalid_parameter", "The parameter '" + name + "' must " + demand + ".");
    }
}
