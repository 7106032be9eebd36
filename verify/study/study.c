#include "study.h"

#include "records.h"

enum { FORMAT_VERSION = 1 };

struct study study_new(char *subject)
{
    return (struct study){.data = json_pack("{si so s[] s{}}", "format", FORMAT_VERSION, "subject",
                                            cell_of_text(subject), "problems", "facts")};
}

void study_add_fact(struct study *study, const char *name, json_t *value)
{
    json_object_set_new(json_object_get(study->data, "facts"), name, value);
}

json_t *study_add_table(struct study *study, const char *name)
{
    json_object_set_new(study->data, name, json_array());
    return json_object_get(study->data, name);
}

void study_add_problem(struct study *study, enum status status, char *text)
{
    json_t *problem = cell_of_text(text);
    complain("%s", json_string_value(problem));
    json_array_append_new(json_object_get(study->data, "problems"), problem);
    study->status = status;
}
