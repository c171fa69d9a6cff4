/* The file's clips, with a timeline; its morph targets; and its state machines. */
#include <algorithm>
#include <cmath>

#include "ui.h"

static const Words &wraps()
{
    static const Words words = {"loop", "clamp", "ping_pong"};
    return words;
}

struct Playing {
    std::string path, wrap;
    int32_t clip = LOPE_NONE;
    float speed = 1, time = 0;
};

static Playing find_playing(Ui &ui)
{
    for (const Answer &driver : ask(ui, {"anim.list"}).items()) {
        if (driver["kind"].text() != "play")
            continue;
        const Answer clip = driver["clip"];
        const std::string path = driver["path"].text();
        return {
            path, driver["wrap"].text(),
            clip.type() == JSON_INTEGER
                ? static_cast<int32_t>(clip.number())
                : lope_asset_find_clip(lope_console_asset(ui.app->console), clip.text().c_str()),
            driver["speed"].number(), ask(ui, {"anim.seek", path}).number()};
    }
    return {};
}

/* A name goes before a number, so a clip that has one is asked for by it. */
static std::string clip_word(const Ui &ui, int32_t clip)
{
    const lope_asset *const asset = lope_console_asset(ui.app->console);
    const char *const name = lope_asset_clip_name(asset, clip);
    return name && *name && lope_asset_find_clip(asset, name) == clip ? name : word(clip);
}

static void draw_list(Ui &ui, const std::vector<Answer> &clips, const Playing &playing)
{
    const float rows = static_cast<float>(std::min<size_t>(clips.size(), 10));
    ImGui::PushStyleColor(ImGuiCol_ChildBg, colour::field);
    ImGui::BeginChild("clips", {0, rows * ImGui::GetTextLineHeightWithSpacing() + 11 * ui.scale},
                      false, ImGuiWindowFlags_AlwaysUseWindowPadding);
    for (int32_t i = 0; i < static_cast<int32_t>(clips.size()); i++) {
        const Answer &clip = clips[static_cast<size_t>(i)];
        const std::string name =
            (clip["name"].type() == JSON_STRING ? "" : "Clip ") + clip["name"].text();
        const std::string length = format("%.2f s", clip["duration"].number());
        ImGui::PushID(i);
        if (ImGui::Selectable(name.c_str(), i == playing.clip) &&
            order(ui, {"anim.play", "/", clip_word(ui, i), playing.wrap}))
            ui.app->paused = false;
        ImGui::PopID();
        report_item(ui, name);
        ImGui::SameLine(ImGui::GetContentRegionMax().x - ImGui::CalcTextSize(length.c_str()).x);
        ImGui::TextDisabled("%s", length.c_str());
    }
    ImGui::EndChild();
    ImGui::PopStyleColor();
}

static void draw_events(const Ui &ui, const lope_clip *clip,
                        const std::function<float(float)> &place, float y)
{
    const float size = 5 * ui.scale;
    std::string names;
    for (int32_t i = 0; i < lope_clip_event_count(clip); i++) {
        const lope_event *const event = lope_clip_event(clip, i);
        const float x = place(event->time);
        ImGui::GetWindowDrawList()->AddQuadFilled({x, y - size}, {x + size, y}, {x, y + size},
                                                  {x - size, y}, colour::warning);
        if (std::fabs(ImGui::GetMousePos().x - x) <= size)
            names += format("%s%s, at %.3f s", names.empty() ? "" : "\n", event->name, event->time);
    }
    if (!names.empty())
        hint(names);
}

static void draw_timeline(Ui &ui, const lope_clip *clip, const Playing &playing)
{
    ImGui::InvisibleButton("timeline", {ImGui::GetContentRegionAvail().x, 50 * ui.scale});
    report_item(ui, "Timeline");
    const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
    const float duration = std::max(lope_clip_duration(clip), 1e-6f), pad = 8 * ui.scale,
                width = high.x - low.x - 2 * pad;
    const auto place = [&](float time) {
        return std::round(low.x + pad + width * time / duration);
    };
    ImDrawList *const list = ImGui::GetWindowDrawList();
    list->AddRectFilled(low, high, colour::field, 4 * ui.scale);
    const float decade = std::pow(10.0f, std::floor(std::log10(duration / 2)));
    const float step = decade * (duration > 12 * decade  ? 5.0f
                                 : duration > 6 * decade ? 2.0f
                                                         : 1.0f);
    ImGui::PushFont(ui.small);
    for (int i = 0; static_cast<float>(i) * step <= duration; i++) {
        const float time = static_cast<float>(i) * step, x = place(time);
        list->AddLine({x, low.y + 4 * ui.scale}, {x, high.y - 4 * ui.scale}, colour::raised);
        if (x + 28 * ui.scale < high.x)
            list->AddText({x + 4 * ui.scale, low.y + 3 * ui.scale}, colour::dim,
                          format("%.3g", time).c_str());
    }
    ImGui::PopFont();
    draw_events(ui, clip, place, high.y - 15 * ui.scale);
    list->AddLine({place(playing.time), low.y}, {place(playing.time), high.y}, colour::bright,
                  2 * ui.scale);
    if (!ImGui::IsItemActive())
        return;
    ui.app->paused = true;
    /* The very end of a loop is its start again. */
    const float share = std::clamp((ImGui::GetMousePos().x - low.x - pad) / width, 0.0f, 0.9999f);
    order(ui, {"anim.seek", playing.path, word(share * duration)});
}

static void draw_transport(Ui &ui, Playing playing)
{
    const lope_clip *const clip =
        lope_asset_clip(lope_console_asset(ui.app->console), playing.clip);
    draw_timeline(ui, clip, playing);
    if (button(ui, ui.app->paused ? "Play" : "Pause", 60 * ui.scale, ui.app->paused)) {
        ui.app->paused = !ui.app->paused;
        if (!ui.app->paused && playing.time >= lope_clip_duration(clip))
            order(ui, {"anim.seek", playing.path, "0"});
    }
    ImGui::SameLine();
    if (button(ui, "Stop", 60 * ui.scale))
        order(ui, {"anim.stop", playing.path});
    ImGui::SameLine();
    ImGui::TextDisabled("%.2f of %.2f s, %d event%s", playing.time, lope_clip_duration(clip),
                        lope_clip_event_count(clip), lope_clip_event_count(clip) == 1 ? "" : "s");
    const bool sped = slider(ui, "Speed", &playing.speed, -2, 3, "%.2f\u00D7");
    begin_row("At the end");
    const int wrap = segments(
        ui, {"Loop", "Hold", "Ping-pong"},
        static_cast<int>(std::find(wraps().begin(), wraps().end(), playing.wrap) - wraps().begin()),
        ImGui::GetContentRegionAvail().x);
    if (!sped && wrap < 0)
        return;
    order_dragged(ui, {"anim.play", playing.path, clip_word(ui, playing.clip),
                       wrap < 0 ? playing.wrap : wraps()[static_cast<size_t>(wrap)],
                       word(playing.speed)});
    order(ui, {"anim.seek", playing.path, word(playing.time)});
}

static void draw_morphs(Ui &ui)
{
    const std::vector<Answer> morphs = ask(ui, {"morph.list"}).items();
    if (morphs.empty() || !section(ui, "Morph targets"))
        return;
    std::string last;
    for (const Answer &morph : morphs) {
        const auto node = static_cast<int32_t>(morph["node"].number());
        if (morph["path"].text() != last)
            ImGui::TextUnformatted(node_name(ui, node).c_str());
        last = morph["path"].text();
        float weight = morph["weight"].number();
        const std::string target = morph["target"].text();
        ImGui::PushID(node);
        if (slider(ui, target.c_str(), &weight, 0, 1, "%.2f"))
            order_dragged(ui, {"morph.set", node_word(node), target, word(weight)});
        hint(target + ". A clip that animates it overrides this.");
        ImGui::PopID();
    }
}

void draw_clips(Ui &ui)
{
    const std::vector<Answer> clips = ask(ui, {"anim.clips"}).items();
    const Playing playing = find_playing(ui);
    if (clips.empty()) {
        note("This scene has no clips. Open a model that has some, or record one with Export > "
             "GLB.");
        ImGui::Spacing();
        if (button(ui, "Open a model...", -FLT_MIN))
            open_dialog(ui, FILE_SCENE);
    } else {
        draw_list(ui, clips, playing);
        if (playing.clip == LOPE_NONE)
            note("Click a clip to play it.");
        else
            draw_transport(ui, playing);
    }
    draw_machines(ui);
    draw_morphs(ui);
}
