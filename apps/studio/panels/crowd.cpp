/* The crowd scene, and what a frame of it costs. */
#include <algorithm>

#include "ui.h"

static const float most_members = 20000;

static void draw_times(Ui &ui, const studio_crowd_figures &figures)
{
    const FrameTimes &times = ui.times;
    heading(ui, "Each frame");
    readout("Whole frame",
            format("%.1f ms, %.0f a second", times.whole, 1000 / std::max(times.whole, 0.01f)));
    readout("Animation", format("%.3f ms, on one thread", times.animation));
    report_item(ui, "Animation");
    hint("lope_crowd_run: from clips or gaits to finished palettes");
    readout("Per character",
            format("%.2f \u00B5s", 1000 * times.animation / static_cast<float>(figures.count)));
    const float longest = *std::max_element(times.recent.begin(), times.recent.end());
    ImGui::PlotLines("##times", times.recent.data(), static_cast<int>(times.recent.size()),
                     times.next, format("Longest: %.1f ms", longest).c_str(), 0, 1.4f * longest,
                     {ImGui::GetContentRegionAvail().x, 70 * ui.scale});
    heading(ui, "Drawn");
    readout("Characters", format("%d, of %d joints each", figures.count, figures.joint_count));
    readout("Triangles", format("%.2f million", static_cast<double>(figures.triangle_count) / 1e6));
    ImGui::Spacing();
    note("The graphics card skins every character from its palette, with one draw call for each "
         "material. "
         "Without a card, drawing takes nearly all of the frame.");
}

void draw_crowd(Ui &ui)
{
    CrowdPanel &crowd = ui.crowd;
    const int kind = crowd.kind;
    bool changed =
        choice(ui, "Characters", &crowd.kind,
               {"Runners, playing clips", "Runners, with live gaits", "The open model's clips"});
    begin_row("Count");
    auto count = static_cast<float>(crowd.count);
    slider_bar("count", &count, 1, most_members, "%.0f", true);
    crowd.count = static_cast<int>(count);
    report_item(ui, "Count");
    changed |= ImGui::IsItemDeactivatedAfterEdit();
    if (changed && !studio_gather(ui.app, static_cast<studio_crowd_kind>(crowd.kind), crowd.count))
        crowd.kind = kind;
    if (ui.app->crowd)
        draw_times(ui, studio_crowd_measure(ui.app));
}
