/* With LOPE_STUDIO_REPORT naming a file, each frame is described there: the controls that are in
 * sight, and the end of the log. Tests use it to aim their clicks and to know when to go on. */
#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "ui.h"

static const char variable[] = "LOPE_STUDIO_REPORT";
static const int64_t lines_reported = 40;

void begin_report(Ui &ui)
{
    ui.controls = getenv(variable) ? json_object() : nullptr;
}

void report_place(Ui &ui, const std::string &label, ImVec2 low, ImVec2 high)
{
    if (ui.controls && ImGui::IsRectVisible(low, high))
        json_object_set_new(ui.controls, (ui.scope + "/" + label).c_str(),
                            json_pack("[ffff]", low.x, low.y, high.x, high.y));
}

void report_item(Ui &ui, const std::string &label)
{
    report_place(ui, label, ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
}

void end_report(Ui &ui, const std::string &title, bool busy)
{
    const char *const path = getenv(variable);
    if (!ui.controls || !path)
        return;
    const studio &app = *ui.app;
    json_t *const log = json_array();
    for (int64_t i = std::max<int64_t>(app.log_count - lines_reported, 0); i < app.log_count; i++)
        json_array_append_new(log, json_string(app.log[i % LOG_LINES].text));
    json_t *const report =
        json_pack("{sisbsbss*sososIss*}", "frame", ImGui::GetFrameCount(), "busy", busy, "typing",
                  ImGui::GetIO().WantTextInput, "title", title.c_str(), "controls", ui.controls,
                  "log", log, "log_count", static_cast<json_int_t>(app.log_count), "problem",
                  app.problem.status == LOPE_OK ? nullptr : app.problem.message);
    const std::string draft = std::string(path) + ".part";
    if (json_dump_file(report, draft.c_str(), 0) == 0)
        rename(draft.c_str(), path);
    json_decref(report);
    ui.controls = nullptr;
}
